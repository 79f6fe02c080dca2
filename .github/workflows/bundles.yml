name: Bundles

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  bundle:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux bundle needs a glibc as new as its builder's, so the builder is an old one.
          - { system: linux, runner: ubuntu-24.04, container: "python:3.14-bookworm" }
          - { system: windows, runner: windows-2025, container: "" }
          - { system: macos, runner: macos-15, container: "" }
    env:
      UV_LOCKED: "1"
      SIGN_WINDOWS: ${{ matrix.system == 'windows' && secrets.WINDOWS_CERTIFICATE != '' }}
      SIGN_MACOS: ${{ matrix.system == 'macos' && secrets.MACOS_CERTIFICATE != '' }}
      NOTARISE: ${{ secrets.APPLE_ID != '' }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - if: matrix.system != 'linux'
        uses: actions/setup-python@v6
        with:
          python-version-file: .python-version

      - name: Install Qt's libraries
        if: matrix.system == 'linux'
        run: packaging/debian-packages.sh

      - name: Install NSIS
        if: matrix.system == 'windows'
        run: |
          choco install nsis --yes --no-progress
          echo 'C:\Program Files (x86)\NSIS' >> "$GITHUB_PATH"

      - name: Install libomp
        if: matrix.system == 'macos'
        run: brew install libomp

      - name: Install the locked libraries
        run: |
          python -m pip install uv
          python -m uv sync --no-dev

      - name: Take in the Windows certificate
        if: env.SIGN_WINDOWS == 'true'
        shell: pwsh
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
          PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
        run: |
          $file = Join-Path $env:RUNNER_TEMP certificate.pfx
          [IO.File]::WriteAllBytes($file, [Convert]::FromBase64String($env:CERTIFICATE))
          $password = ConvertTo-SecureString $env:PASSWORD -AsPlainText -Force
          $taken = Import-PfxCertificate -FilePath $file -CertStoreLocation Cert:\CurrentUser\My -Password $password |
            Where-Object HasPrivateKey
          Remove-Item $file
          "WINDOWS_SIGNING_THUMBPRINT=$($taken.Thumbprint)" >> $env:GITHUB_ENV
          $tool = Get-Item "${env:ProgramFiles(x86)}\Windows Kits\10\bin\10.*\x64\signtool.exe" | Select-Object -Last 1
          $tool.DirectoryName >> $env:GITHUB_PATH

      - name: Take in the macOS certificate
        if: env.SIGN_MACOS == 'true'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
        run: |
          keychain="$RUNNER_TEMP/signing.keychain-db" key=$(uuidgen) file="$RUNNER_TEMP/certificate.p12"
          base64 --decode <<< "$CERTIFICATE" > "$file"
          security create-keychain -p "$key" "$keychain"
          security set-keychain-settings -t 7200 "$keychain"
          security unlock-keychain -p "$key" "$keychain"
          security import "$file" -k "$keychain" -P "$PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -s -k "$key" "$keychain" > /dev/null
          security list-keychains -d user -s "$keychain"
          rm "$file"
          echo "MACOS_SIGNING_IDENTITY=Developer ID Application" >> "$GITHUB_ENV"

      - name: Take in the notary's credentials
        if: env.SIGN_MACOS == 'true' && env.NOTARISE == 'true'
        env:
          APPLE_ID: ${{ secrets.APPLE_ID }}
          TEAM: ${{ secrets.APPLE_TEAM_ID }}
          PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
        run: |
          keychain="$RUNNER_TEMP/signing.keychain-db"
          xcrun notarytool store-credentials whyfor --keychain "$keychain" \
            --apple-id "$APPLE_ID" --team-id "$TEAM" --password "$PASSWORD"
          echo "MACOS_NOTARY_KEYCHAIN=$keychain" >> "$GITHUB_ENV"

      - name: Build
        run: python -m uv run --no-dev python packaging/build.py

      - name: Self-test
        run: ${{ matrix.system == 'linux' && 'xvfb-run -a' || '' }} python -m uv run --no-dev python packaging/check.py

      - uses: actions/upload-artifact@v5
        with:
          name: whyfor-${{ matrix.system }}
          path: dist/Whyfor-*
          if-no-files-found: error
          compression-level: 0
