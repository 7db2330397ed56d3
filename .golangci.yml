version: "2"

run:
  timeout: 18m
  tests: true

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - misspell
    - nolintlint
    - revive
    - unconvert
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
          arguments: [{ allow-types-before: "*testing.T,*testing.B,testing.TB" }]
        - name: file-length-limit
          arguments: [{ max: 400 }]
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
    depguard:
      rules:
        app:
          files: ["${config-path}/app/**"]
          deny:
            - { pkg: sitekeep/build, desc: build is a program of its own }
        backend:
          files: ["${config-path}/backend/**"]
          deny:
            - { pkg: sitekeep/app, desc: app imports backend }
            - { pkg: sitekeep/frontend, desc: app hands the interface to the backend }
        crawler:
          files: ["${config-path}/crawler/**"]
          deny:
            - { pkg: sitekeep/backend, desc: the crawler knows no database }
            - { pkg: sitekeep/search, desc: the crawler knows no index }
            - { pkg: sitekeep/frontend, desc: the crawler knows no interface }
        plan:
          files: ["${config-path}/crawler/internal/plan/**"]
          deny:
            - { pkg: sitekeep/crawler/internal/gate, desc: the plan touches no network }
            - { pkg: sitekeep/crawler/internal/visit, desc: the plan knows visits by their results }
        visit:
          files: ["${config-path}/crawler/internal/visit/**"]
          deny:
            - { pkg: sitekeep/crawler/internal/plan, desc: a visit never sees the plan }
        search:
          files: ["${config-path}/search/**"]
          list-mode: lax
          allow: [sitekeep/crawler/wording]
          deny:
            - { pkg: sitekeep/backend, desc: search knows no database }
            - { pkg: sitekeep/crawler, desc: search knows no crawler }
            - { pkg: sitekeep/frontend, desc: search knows no interface }
        standalone:
          files: ["${config-path}/build/**", "${config-path}/frontend/**"]
          deny:
            - { pkg: sitekeep/, desc: this must compile before the rest does }
        rod:
          files: ["$all", "!${config-path}/crawler/**"]
          deny:
            - { pkg: github.com/go-rod/rod, desc: only the crawler drives a browser }
        bleve:
          files: ["$all", "!${config-path}/search/**"]
          deny:
            - { pkg: github.com/blevesearch, desc: only search knows the index }
        sqlite:
          files: ["$all", "!${config-path}/backend/**"]
          deny:
            - { pkg: modernc.org/sqlite, desc: only the backend knows the catalog }
        wails:
          files: ["$all", "!${config-path}/app/window*.go"]
          deny:
            - { pkg: github.com/wailsapp, desc: only the window knows Wails }
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
