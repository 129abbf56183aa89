# For each project that has pipelines: files for its first commit, and the rules by which its jobs go.
northlight/platform/billing-service:
  files:
    .gitlab-ci.yml: |
      stages: [check, test, package, deploy]

      default:
        image: python:3.12
        before_script:
          - pip install -r requirements.txt

      lint:
        stage: check
        script: lintel billing tests

      unit-tests:
        stage: test
        script: testbench tests

      ledger-tests:
        stage: test
        services: [postgres:16]
        script: testbench --ledger tests

      image:
        stage: package
        script: boxup --tag billing:$CI_COMMIT_SHORT_SHA

      .deploy:
        stage: deploy
        before_script: []
        script: shipit billing:$CI_COMMIT_SHORT_SHA --to $TARGET

      staging:
        extends: .deploy
        environment: staging
        variables: {TARGET: staging}
        rules:
          - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH

      production:
        extends: .deploy
        environment: production
        variables: {TARGET: production}
        rules:
          - if: $CI_COMMIT_TAG
  rules:
    - &pip {command: pip install*, log: "Reading requirements.txt\nUsing cached wheels\nInstalled 5 packages"}
    - {job: lint, seconds: 6, log: No problems found}
    - job: unit-tests
      seconds: 14
      log: "Collecting tests\ninvoices ........\nrefunds ....\ntax ......\n18 passed"
      failure: |
        Collecting tests
        invoices ...F....
        refunds ....
        tax ......

        FAILED an invoice is due thirty days after it is issued
          billing/invoice.py: expected PAYMENT_DAYS to be 30, found 7
        1 failed, 17 passed
      until: {billing/invoice.py: {not: {says: PAYMENT_DAYS = 7}}}
    - {job: ledger-tests, seconds: 18, log: "Waiting for postgres\nApplying 12 migrations\nledger .......\n7 passed"}
    - {job: image, seconds: 10, log: "Layer 1/3 cached\nLayer 2/3 cached\nLayer 3/3 built\nPushed billing:${CI_COMMIT_SHORT_SHA}"}
    - {command: shipit*, seconds: 12, log: "Rolling out to ${TARGET}\n1 of 2 replicas ready\n2 of 2 replicas ready"}

northlight/web/design-system:
  files:
    .gitlab-ci.yml: |
      stages: [check, build, review, release]

      image: node:22

      variables:
        CHANNEL:
          value: canary
          description: The registry channel that the publish job releases to.

      .node:
        before_script:
          - npm ci

      stylecheck:
        extends: .node
        stage: check
        script: npx stylecheck css

      bundle:
        extends: .node
        stage: build
        script: npx bundlebee css --out dist

      accessibility:
        extends: .node
        stage: review
        script: npx swatchbook audit

      screenshots:
        extends: .node
        stage: review
        script: npx swatchbook compare
        allow_failure: true

      publish:
        stage: release
        script: npm publish --tag $CHANNEL
        when: manual
        only: [main, tags]
  rules:
    - &npm {command: npm ci, log: "added 214 packages\nfound 0 vulnerabilities"}
    - {job: stylecheck, seconds: 6, log: No problems found}
    - {job: bundle, seconds: 8, log: "Bundling css/\nWrote dist/system.css"}
    - {job: accessibility, seconds: 10, log: "Rendering components\nChecking names, sizes and focus\nNo violations"}
    - job: screenshots
      seconds: 12
      log: "Rendering components\nNo picture differs from its baseline"
      failure: "Rendering components\nbutton/primary differs from its baseline by 6.2%\nbutton/quiet differs from its baseline by 4.8%\n2 pictures need approval"
      until: {css/button.css: {not: {contains: 999px}}}
    - {job: publish, log: "Packing dist/\nPublished to the channel ${CHANNEL}"}

open-atlas/tidewatch:
  files:
    .gitlab-ci.yml: |
      stages: [test, docs, release]

      default:
        image: python:3.12
        before_script:
          - pip install -r requirements.txt

      test:
        image: python:$PYTHON
        script: testbench tests
        parallel:
          matrix:
            - PYTHON: ["3.11", "3.12"]

      docs:
        stage: docs
        needs: []
        script: docpress build --strict

      upload:
        stage: release
        script: python -m build
        only: [tags]
  rules:
    - *pip
    - job: test*
      seconds: 16
      log: "Python ${PYTHON}\npredict .........\nstations ....\nunits ...\n16 passed"
      failure: |
        Python ${PYTHON}
        predict ....F....
        stations ....
        units ...

        FAILED high water is within five minutes of the printed table
          off by 7 minutes, with STEP_MINUTES = 15 in tidewatch/predict.py
        1 failed, 15 passed
      until: {tidewatch/predict.py: {not: {says: STEP_MINUTES = 15}}}
    - {job: docs, log: "Reading docs/\nNo broken links"}
    - {job: upload, log: "Built the wheel and source archive of ${CI_COMMIT_TAG}"}

open-atlas/tools/GeoSlice:
  files:
    .gitlab-ci.yml: |
      image: rust:1

      build:
        stage: build
        script: cargo build --locked

      format:
        script: cargo fmt --check

      test:
        script: cargo test
  rules:
    - {job: build, seconds: 24, log: "   Compiling geoslice\n    Finished"}
    - {job: test, seconds: 12, log: "running 9 tests\ntest result: ok. 9 passed; 0 failed"}

mokafor/cron-explain:
  files:
    .gitlab-ci.yml: |
      stages: [check, test, deploy]

      image: node:22

      lint:
        stage: check
        script:
          - npm ci
          - npx lintel src

      test:
        stage: test
        script:
          - npm ci
          - npx testbench

      pages:
        stage: deploy
        script:
          - echo "Publishing public/"
        artifacts:
          paths: [public]
        rules:
          - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
    public/index.html: |
      <!doctype html>
      <html lang="en">
        <head>
          <meta charset="utf-8">
          <title>cron-explain</title>
          <link rel="stylesheet" href="style.css">
        </head>
        <body>
          <h1>cron-explain</h1>
          <p>Turns <code>30 6 * * 1</code> into “At 06:30 on Mondays”.</p>
        </body>
      </html>
    public/style.css: "body {\n  max-width: 40em;\n  margin: 4em auto;\n  font-family: sans-serif;\n}\n"
  rules:
    - *npm
    - {job: lint, seconds: 6, log: No problems found}
    - {job: test, seconds: 10, log: "parse ......\nexplain .....\n11 passed"}
    - {job: pages, seconds: 4}
