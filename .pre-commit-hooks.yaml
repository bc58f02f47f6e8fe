- id: mapkit-lint
  name: mapkit lint
  description: Check mapkit boards for faults. Add `args` such as --fix or --strict.
  entry: mapkit lint
  language: python
  files: '(?i)(^|/)maps/.*\.toml$'
  require_serial: true
