- id: mapkit-lint
  name: mapkit lint
  description: Check mapkit boards and rosters for faults. Add `args` such as --fix or --strict.
  entry: mapkit lint
  language: python
  # pre-commit installs from its clone of mapkit, so this adds what 3D levels need.
  additional_dependencies: [".[3d]"]
  files: '(?i)(^|/)(maps/.*|rosters/[^/.][^/]*)\.toml$'
  # What `mapkit lint` passes over in a folder: hidden files, rosters and other tools' settings.
  exclude: '(^|/)(?i:maps)/(.*/)?(\.|rosters/|(pyproject|ruff|Cargo)\.toml$)'
  require_serial: true
