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
    # Imports point up the list in docs/project/architecture.md: a group may use those before it.
    depguard:
      rules:
        base:
          list-mode: lax
          files: ["${base-path}/internal/base/**", "!$test"]
          deny: &later [{ pkg: github.com/sweeplab/sweeplab/internal, desc: "it comes later in the pipeline" }]
          allow: [&base github.com/sweeplab/sweeplab/internal/base/]
        engine:
          list-mode: lax
          files: ["${base-path}/internal/engine/**", "!$test"]
          deny: *later
          allow: [*base, &engine github.com/sweeplab/sweeplab/internal/engine/]
        boards:
          list-mode: lax
          files: ["${base-path}/internal/boards/**", "!$test"]
          deny: *later
          allow: [*base, *engine, &boards github.com/sweeplab/sweeplab/internal/boards/]
        bots:
          list-mode: lax
          files: ["${base-path}/internal/bots/**", "!$test"]
          deny: *later
          allow: [*base, *engine, *boards, &bots github.com/sweeplab/sweeplab/internal/bots/]
        store:
          list-mode: lax
          files: ["${base-path}/internal/store/**", "!$test"]
          deny: *later
          allow: [*base, *engine, *boards, *bots, &store github.com/sweeplab/sweeplab/internal/store/]
        study:
          list-mode: lax
          files: ["${base-path}/internal/study/**", "!$test"]
          deny: *later
          allow: [*base, *engine, *boards, *bots, *store, &study github.com/sweeplab/sweeplab/internal/study/]
        insight:
          list-mode: lax
          files: ["${base-path}/internal/insight/**", "!$test"]
          deny: *later
          allow: [*base, *engine, *boards, *bots, *store, *study, &insight github.com/sweeplab/sweeplab/internal/insight/]
        view:
          list-mode: lax
          files: ["${base-path}/internal/view/**", "!$test"]
          deny: *later
          allow: [*base, *engine, *boards, *bots, *store, *study, *insight, &view github.com/sweeplab/sweeplab/internal/view/]
        serve:
          list-mode: lax
          files: ["${base-path}/internal/serve/**", "!$test"]
          deny: *later
          allow: [*base, *engine, *boards, *bots, *store, *study, *insight, *view, &serve github.com/sweeplab/sweeplab/internal/serve/]
        cards:
          list-mode: lax
          files: ["${base-path}/internal/cards/**", "!$test"]
          deny: *later
          allow: [*base, *bots, github.com/sweeplab/sweeplab/internal/store/stats, github.com/sweeplab/sweeplab/internal/view/table, github.com/sweeplab/sweeplab/internal/view/progress, github.com/sweeplab/sweeplab/internal/view/webpage, &cards github.com/sweeplab/sweeplab/internal/cards/]
        cli:
          list-mode: lax
          files: ["${base-path}/internal/cli/**", "!$test"]
          deny: *later
          allow: [*base, *engine, *boards, *bots, *store, *study, *insight, *view, *serve, &cli github.com/sweeplab/sweeplab/internal/cli]
        cmd:
          list-mode: lax
          files: ["${base-path}/internal/cmd/**", "!$test"]
          deny: *later
          allow: [*base, *engine, *boards, *bots, *store, *study, *insight, *view, *serve, *cli, &cmd github.com/sweeplab/sweeplab/internal/cmd/]
        board:
          list-mode: lax
          files: ["${base-path}/board/**", "!$test"]
          deny: *later
          allow: [*base, github.com/sweeplab/sweeplab/internal/engine/grid]
        solver:
          list-mode: lax
          files: ["${base-path}/solver/**", "!$test"]
          deny: *later
          allow: [*base, *engine, *bots]
        harness:
          list-mode: lax
          files: ["${base-path}/harness/**", "!$test"]
          deny: *later
          allow: [*base, *engine, *boards, *store]
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
