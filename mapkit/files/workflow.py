"""The GitHub workflow that `mapkit init` writes, as `.github/workflows/maps.yml`."""

WORKFLOW = """\
# Lints the maps, puts each pull request's changes in play into the job summary, and uploads the
# PDFs. mapkit is not on PyPI (the package of that name is unrelated), so tell this workflow where
# it is: set the repository variable MAPKIT_SOURCE to a git URL, such as
# https://HOST/OWNER/mapkit.git@TAG (Settings > Secrets and variables > Actions > Variables).
name: Maps

on:
  pull_request:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  maps:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          lfs: true

      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"

      - name: Install mapkit
        id: install
        env:
          MAPKIT_SOURCE: ${{ vars.MAPKIT_SOURCE }}
        run: |
          if [ -z "$MAPKIT_SOURCE" ]; then
            echo "::error::Set the repository variable MAPKIT_SOURCE to mapkit's git URL."
            exit 2
          fi
          python -m pip install "git+${MAPKIT_SOURCE#git+}"

      - name: Lint
        run: mapkit lint --format github

      - name: Changes in play
        if: ${{ !cancelled() && steps.install.outcome == 'success' && github.base_ref }}
        env:
          BASE: origin/${{ github.base_ref }}
        run: |
          code() { printf '`%s`' "$(printf %s "$1" | tr -d '`\\r\\n')"; }
          maps=':(icase)maps/*.toml'
          git diff -z --name-status --find-renames --relative "$BASE...HEAD" -- "$maps" |
            while IFS= read -r -d '' status && IFS= read -r -d '' old; do
              new=$old
              case $status in R* | C*) IFS= read -r -d '' new ;; esac
              case $status in
                A) echo "### $(code "$new") is a new map" ;;
                D) echo "### $(code "$old") is deleted" ;;
                *) mapkit diff "$BASE:$old" "$new" --format markdown || [ $? -eq 1 ] ||
                     echo "### $(code "$new") could not be compared; see the log" ;;
              esac
              echo
            done >> "$GITHUB_STEP_SUMMARY"

      - name: Print
        run: mapkit build

      - uses: actions/upload-artifact@v4
        with:
          name: boards
          path: output/*.pdf
          if-no-files-found: error
"""
