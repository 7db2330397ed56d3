name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu with WebKitGTK 4.1, so that the .deb installs on the most systems. It cross-builds for Windows.
          - { name: linux-and-windows, runner: ubuntu-22.04 }
          - { name: macos, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Check that the tag is the program's version
        if: github.ref_type == 'tag'
        run: grep -F "version = \"${GITHUB_REF_NAME#v}\"" app/main.go
      - name: Install the system's packages
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends libgtk-3-dev libwebkit2gtk-4.1-dev nsis dpkg-dev
      - run: go run ./build package
        env:
          SITEKEEP_HOMEPAGE: ${{ github.server_url }}/${{ github.repository }}
      - name: Install the .deb and run it
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install -y ./build/bin/sitekeep_*.deb
          sitekeep list
      - name: Run the program in the disk image
        if: runner.os == 'macOS'
        run: |
          hdiutil attach -mountpoint "$RUNNER_TEMP/image" build/bin/*.dmg
          "$RUNNER_TEMP/image/Sitekeep.app/Contents/MacOS/sitekeep" list
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          if-no-files-found: error
          path: |
            build/bin/*.deb
            build/bin/*.tar.gz
            build/bin/*.exe
            build/bin/*.dmg
            build/bin/THIRD-PARTY-NOTICES.txt

  try-on-windows:
    needs: package
    runs-on: windows-latest
    timeout-minutes: 10
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: linux-and-windows
      - name: Install, and save a scripted page through the browser
        shell: pwsh
        run: |
          Start-Process -Wait (Get-Item *-setup.exe).FullName /S
          $sitekeep = "$env:LOCALAPPDATA\Programs\Sitekeep\sitekeep-cli.exe"
          New-Item -Force site/index.html -Value '<body><script>document.body.append("written " + "later")</script>'
          Start-Process python '-m http.server 8123 --bind 127.0.0.1 --directory site'
          curl.exe --silent --retry 10 --retry-connrefused http://127.0.0.1:8123/
          & $sitekeep mirror http://127.0.0.1:8123/ --export copy
          if (-not (Select-String -Quiet 'written later' copy/index.html)) { throw 'The page was not rendered.' }

  test-on-desktops:
    strategy:
      fail-fast: false
      matrix:
        runner: [windows-latest, macos-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false # tests compare files byte for byte
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: go run ./build scripts
      - name: Save a scripted site through the browser
        run: |
          go build -o "$RUNNER_TEMP/bin/" ./app
          cd "$RUNNER_TEMP"
          mkdir site
          echo '<body><script>document.body.innerHTML = "<a href=two" + ".html>Next</a>"</script>' > site/index.html
          echo '<body><script>document.body.append("written " + "later")</script>' > site/two.html
          python -m http.server 8123 --bind 127.0.0.1 --directory site > server.log 2>&1 &
          trap 'kill $!' EXIT
          curl --silent --retry 10 --retry-connrefused http://127.0.0.1:8123/
          bin/app mirror http://127.0.0.1:8123/ --library library --export copy
          grep 'written later' copy/two.html
      # The tests of exports call Kiwix's tools, EPUBCheck and Firefox, which only Linux is set up with.
      - name: Run the Go tests
        run: go list ./... | grep -v -e /internal/export -e ^sitekeep/build | xargs go test -timeout 30m

  draft:
    if: github.ref_type == 'tag'
    needs: [package, try-on-windows, test-on-desktops]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum sitekeep* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
