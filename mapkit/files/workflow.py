"""The GitHub workflow that `mapkit init` writes, as `.github/workflows/maps.yml`."""

import json
import re
from importlib import metadata

from mapkit.errors import MapkitError

_URL = re.compile(r"(?:git\+)?([a-z]+://[\w.:@/~%+-]+)")

WORKFLOW = """\
# Lints the maps, puts each pull request's changes in play into the job summary, and uploads the
# PDFs.
name: Maps

on:
  pull_request:
  push:
    branches: [main, master]
  workflow_dispatch:

env:
  # mapkit is not on PyPI (the package of that name is unrelated), so this says where it is: a git
  # URL such as https://HOST/OWNER/mapkit.git@TAG. It is here, and not only in the repository's
  # variable of the same name, since a pull request from a fork gets no variables.
  MAPKIT_SOURCE: ""

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  maps:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          lfs: true
          persist-credentials: false

      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"

      - name: Install mapkit
        id: install
        env:
          VARIABLE: ${{ vars.MAPKIT_SOURCE }}
        run: |
          MAPKIT_SOURCE=${MAPKIT_SOURCE:-$VARIABLE}
          if [ -z "$MAPKIT_SOURCE" ]; then
            echo "::error::Set MAPKIT_SOURCE to mapkit's git URL in .github/workflows/maps.yml."
            exit 2
          fi
          python -m pip install --upgrade pip
          python -m pip install "tabletop-mapkit[3d] @ git+${MAPKIT_SOURCE#git+}"

      - name: Lint
        run: mapkit lint --format github

      - name: Changes in play
        if: ${{ !cancelled() && steps.install.outcome == 'success' && github.base_ref }}
        env:
          BASE: origin/${{ github.base_ref }}
        run: |
          code() { printf '`%s`' "$(printf %s "$1" | tr -d '`\\r\\n')"; }
          files=(':(icase)maps/*.toml' ':(icase,glob)rosters/*.toml' ':(glob,exclude)**/.*')
          # Not the branch's tip, which on a re-run has moved on without this pull request.
          base=$(git merge-base "$BASE" HEAD)
          git diff -z --name-status --find-renames --relative "$base" HEAD -- "${files[@]}" |
            while IFS= read -r -d '' status && IFS= read -r -d '' old; do
              new=$old
              case $status in R* | C*) IFS= read -r -d '' new ;; esac
              case $new in [Rr]osters/*) kind=roster ;; *) kind=map ;; esac
              case $status in
                A) echo "### $(code "$new") is a new $kind" ;;
                D) echo "### $(code "$old") is deleted" ;;
                *) mapkit diff "$base:$old" "$new" --format markdown || [ $? -eq 1 ] ||
                     echo "### $(code "$new") could not be compared; see the log" ;;
              esac
              echo
            done >> "$GITHUB_STEP_SUMMARY"

      - name: Print
        run: mapkit build

      - uses: actions/upload-artifact@v7
        with:
          name: boards
          path: output/*.pdf
          if-no-files-found: error
"""


def write_workflow(source: str | None) -> str:
    """The workflow that installs mapkit from a git URL: by default, the one that this came from."""
    url = _URL.fullmatch(source or installed_from() or "")
    if source and not url:
        cause = f'"{source}" is not a git URL'
        raise MapkitError(cause, "write it like https://HOST/OWNER/mapkit.git@TAG")
    return WORKFLOW.replace('MAPKIT_SOURCE: ""', f'MAPKIT_SOURCE: "{url[1] if url else ""}"')


def installed_from() -> str | None:
    """The web address and commit that pip recorded (PEP 610), without any password in it."""
    try:
        said = json.loads(
            metadata.distribution("tabletop-mapkit").read_text("direct_url.json") or ""
        )
        url, commit = said["url"], said["vcs_info"]["commit_id"]
    except (metadata.PackageNotFoundError, ValueError, KeyError):
        return None
    bare = re.sub(r"(?<=//)[^/]*@", "", url)
    return f"{bare}@{commit}" if bare.startswith("https://") else None
