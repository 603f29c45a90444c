name: Package
on:
  workflow_dispatch:
  push:
    tags: ["v*"]
jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python dev.py package
      # An archive keeps the permissions and links that an uploaded folder loses.
      - run: tar -czf combat-tracker.tar.gz -C dist .
      - uses: actions/upload-artifact@v4
        with:
          name: combat-tracker-${{ matrix.os }}
          path: combat-tracker.tar.gz
