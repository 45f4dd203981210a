appId: app.gatefold.desktop
productName: Gatefold
copyright: Copyright (c) 2027 Gatefold maintainers
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
icon: assets/icon.png
directories:
  output: release
publish: null

# Everything is bundled, so there is no node_modules to rebuild or pack.
npmRebuild: false
files:
  - dist/main
  - dist/renderer
  - '!node_modules'
# Workers and the server run with archives turned off, so that a user's .asar file is just a file.
asarUnpack:
  - dist/main
extraResources:
  - { from: dist/server, to: server }
  - { from: LICENSE, to: LICENSE.txt }
  - { from: dist/THIRD-PARTY-NOTICES.txt, to: THIRD-PARTY-NOTICES.txt }
electronLanguages: [en, en-US, es, es-419, es_419, ru, zh-CN, zh_CN]

electronFuses:
  # Clients start the server by running the app's own binary as Node.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  # Playwright needs this one: scripts/package.js turns it on for --test-build alone.
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  # Flipping a fuse breaks the signature, and an Apple silicon Mac runs nothing without one.
  resetAdHocDarwinSignature: true

mac:
  target: dmg
  category: public.app-category.productivity

win:
  target: nsis
nsis:
  oneClick: true
  perMachine: false

linux:
  target: [deb, AppImage]
  # `gatefold` is the name of the command line program.
  executableName: gatefold-app
  # Icon themes have no size as large as icon.png.
  icon: assets/icon.svg
  category: Utility
  synopsis: Safe file access for AI clients
  maintainer: Gatefold maintainers
deb:
  # The default list lacks the last two, which Electron links against.
  depends:
    [libgtk-3-0, libnotify4, libnss3, libxss1, libxtst6, xdg-utils, libasound2t64 | libasound2, libgbm1]
appImage:
  # The default here is --no-sandbox.
  executableArgs: []
extraMetadata:
  # The deb target refuses to build without this key.
  homepage: ''
