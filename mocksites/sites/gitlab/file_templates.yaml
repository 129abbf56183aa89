# Starting points for common files. Each toolchain gives a CI file, a Dockerfile and an ignore list.
# `names` are GitLab's for a kind of file, where they differ.
toolchains:
  Android: {image: "eclipse-temurin:21", build: ./gradlew assembleDebug, test: ./gradlew test, ignore: [.gradle/, build/, local.properties, "*.apk"]}
  Bash: {image: "bash:5", build: bash -n ./*.sh, test: ./test.sh, run: ./main.sh, ignore: ["*.log"]}
  C: {image: "gcc:14", build: make, test: make check, run: ./app, ignore: ["*.o", "*.a", "*.so"]}
  C++: {image: "gcc:14", build: cmake -B build && cmake --build build, test: ctest --test-dir build, run: build/app, ignore: [build/, "*.o"]}
  Clojure: {image: "clojure:lein", build: lein uberjar, test: lein test, run: lein run, ignore: [target/, .lein-*]}
  Crystal: {image: crystallang/crystal, build: shards build, test: crystal spec, run: bin/app, ignore: [bin/, lib/]}
  Dart: {image: "dart:stable", build: dart pub get, test: dart test, run: dart run, ignore: [.dart_tool/, build/]}
  Django: {image: "python:3.12", build: pip install -r requirements.txt, test: python manage.py test, run: python manage.py runserver, ignore: [__pycache__/, db.sqlite3, media/]}
  Elixir: {image: "elixir:1.17", build: mix compile, test: mix test, run: mix run --no-halt, ignore: [_build/, deps/]}
  Erlang: {image: "erlang:27", build: rebar3 compile, test: rebar3 eunit, run: rebar3 shell, ignore: [_build/, "*.beam"]}
  Go: {names: {dockerfiles: Golang}, image: "golang:1.23", build: go build ./..., test: go test ./..., run: go run ., ignore: [bin/, "*.test"]}
  Gradle: {image: "gradle:8", build: gradle assemble, test: gradle check, run: gradle run, ignore: [.gradle/, build/]}
  Haskell: {image: "haskell:9", build: cabal build, test: cabal test, run: cabal run, ignore: [dist-newstyle/, "*.hi"]}
  Julia: {image: "julia:1", build: julia --project -e 'using Pkg; Pkg.build()', test: julia --project -e 'using Pkg; Pkg.test()', run: julia main.jl, ignore: ["*.jl.cov"]}
  LaTeX: {image: texlive/texlive, build: latexmk -pdf, test: chktex main.tex, ignore: ["*.aux", "*.log", "*.toc"]}
  Maven: {image: "maven:3", build: mvn compile, test: mvn verify, run: "mvn exec:java", ignore: [target/]}
  Node: {names: {gitlab_ci_ymls: Nodejs}, image: "node:22", build: npm ci, test: npm test, run: npm start, ignore: [node_modules/, dist/, .env]}
  PHP: {image: "composer:2", build: composer install, test: vendor/bin/phpunit, run: php index.php, ignore: [vendor/]}
  Python: {image: "python:3.12", build: pip install ., test: python -m pytest, run: python app.py, ignore: [__pycache__/, "*.pyc", .venv/, dist/]}
  R: {image: r-base, build: R CMD build ., test: R CMD check ./*.tar.gz, run: Rscript main.R, ignore: [.Rhistory, .RData]}
  Ruby: {image: "ruby:3.3", build: bundle install, test: bundle exec rake test, run: ruby app.rb, ignore: [.bundle/, vendor/bundle/, "*.gem"]}
  Rust: {image: "rust:1", build: cargo build, test: cargo test, run: cargo run, ignore: [target/]}
  Scala: {image: sbtscala/scala-sbt, build: sbt compile, test: sbt test, run: sbt run, ignore: [target/, .bsp/]}
  Swift: {image: "swift:6", build: swift build, test: swift test, run: swift run, ignore: [.build/]}
  dotNET: {image: "dotnet/sdk:8.0", build: dotnet build, test: dotnet test, run: dotnet run, ignore: [bin/, obj/]}

gitlab_ci_ymls: |
  # Builds and tests a {name} project.
  image: {image}

  stages:
    - build
    - test

  build:
    stage: build
    script:
      - {build}

  test:
    stage: test
    script:
      - {test}

dockerfiles: |
  # Builds and runs a {name} project.
  FROM {image}
  WORKDIR /app
  COPY . .
  RUN {build}
  CMD {run}

gitignores: |
  # What {name} tools leave behind
  {ignore}
