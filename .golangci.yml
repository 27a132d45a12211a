version: "2"

run:
  build-tags: [tools]

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocritic
    - intrange
    - nolintlint
    - revive
    - unconvert
    - usetesting
  settings:
    # Imports point up the list in docs/project/architecture.md. Each rule names a group, and all of ours that it may use.
    depguard:
      rules:
        base:
          <<: &only { list-mode: lax, deny: [{ pkg: github.com/sweeplab/sweeplab, desc: "it comes later in the pipeline" }] }
          files: ["${base-path}/internal/base/**"]
          allow: [&base github.com/sweeplab/sweeplab/internal/base/]
        board: { <<: *only, files: ["${base-path}/board/**"], allow: [*base, &board github.com/sweeplab/sweeplab/board, github.com/sweeplab/sweeplab/internal/engine/grid] }
        engine: { <<: *only, files: ["${base-path}/internal/engine/**"], allow: [*base, *board, &engine github.com/sweeplab/sweeplab/internal/engine] }
        bots: { <<: *only, files: ["${base-path}/internal/bots/**"], allow: [*base, *board, *engine, &bots github.com/sweeplab/sweeplab/internal/bots] }
        solver: { <<: *only, files: ["${base-path}/solver/**"], allow: [*base, *board, *engine, *bots, &solver github.com/sweeplab/sweeplab/solver] }
        boards: { <<: *only, files: ["${base-path}/internal/boards/**"], allow: [*base, *board, *engine, *bots, *solver, &boards github.com/sweeplab/sweeplab/internal/boards] }
        store: { <<: *only, files: ["${base-path}/internal/store/**"], allow: [*base, *board, *engine, *bots, *solver, *boards, &store github.com/sweeplab/sweeplab/internal/store] }
        harness: { <<: *only, files: ["${base-path}/harness/**"], allow: [*base, *board, *engine, *solver, *boards, *store, &harness github.com/sweeplab/sweeplab/harness] }
        study: { <<: *only, files: ["${base-path}/internal/study/**"], allow: [*base, *board, *engine, *bots, *solver, *boards, *store, *harness, &study github.com/sweeplab/sweeplab/internal/study] }
        insight: { <<: *only, files: ["${base-path}/internal/insight/**"], allow: [*base, *board, *engine, *bots, *solver, *boards, *store, *harness, *study, &insight github.com/sweeplab/sweeplab/internal/insight] }
        view: { <<: *only, files: ["${base-path}/internal/view/**"], allow: [*base, *board, *engine, *bots, *solver, *boards, *store, *harness, *study, *insight, &view github.com/sweeplab/sweeplab/internal/view] }
        serve: { <<: *only, files: ["${base-path}/internal/serve/**"], allow: [*base, *board, *engine, *bots, *solver, *boards, *store, *harness, *study, *insight, *view, &serve github.com/sweeplab/sweeplab/internal/serve] }
        cli: { <<: *only, files: ["${base-path}/internal/cli/**"], allow: [*base, *board, *engine, *bots, *solver, *boards, *store, *harness, *study, *insight, *view, *serve, &cli github.com/sweeplab/sweeplab/internal/cli] }
        cmd: { <<: *only, files: ["${base-path}/internal/cmd/**"], allow: [*base, *board, *engine, *bots, *solver, *boards, *store, *harness, *study, *insight, *view, *serve, *cli, &cmd github.com/sweeplab/sweeplab/internal/cmd] }
        cards:
          <<: *only
          files: ["${base-path}/internal/cards/**"]
          allow:
            - *base
            - *bots
            - github.com/sweeplab/sweeplab/internal/store/stats
            - github.com/sweeplab/sweeplab/internal/view/table
            - github.com/sweeplab/sweeplab/internal/view/webpage
            - github.com/sweeplab/sweeplab/internal/cards/
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling
    rules:
      - { path: _test\.go$, linters: [depguard] }

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
