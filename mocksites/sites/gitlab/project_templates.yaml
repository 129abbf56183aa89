# What "Create from template" offers, under GitLab's keys. Each becomes a new project's first commit.
android:
  title: Android
  description: A one-screen Android app in Kotlin, built with Gradle
  files:
    README.md: |
      # Android app

      One activity that shows a greeting. Build a debug package with `gradle assembleDebug`.
    .gitignore: |
      .gradle/
      build/
      local.properties
    settings.gradle.kts: |
      pluginManagement { repositories { google(); mavenCentral() } }
      dependencyResolutionManagement { repositories { google(); mavenCentral() } }

      rootProject.name = "starter"
      include(":app")
    app/build.gradle.kts: |
      plugins {
          id("com.android.application") version "8.5.0"
          kotlin("android") version "2.0.0"
      }

      android {
          namespace = "example.starter"
          compileSdk = 34
          defaultConfig { minSdk = 26 }
      }
    app/src/main/AndroidManifest.xml: |
      <manifest xmlns:android="http://schemas.android.com/apk/res/android">
          <application android:label="@string/app_name">
              <activity android:name=".MainActivity" android:exported="true">
                  <intent-filter>
                      <action android:name="android.intent.action.MAIN" />
                      <category android:name="android.intent.category.LAUNCHER" />
                  </intent-filter>
              </activity>
          </application>
      </manifest>
    app/src/main/java/example/starter/MainActivity.kt: |
      package example.starter

      import android.app.Activity
      import android.os.Bundle
      import android.widget.TextView

      class MainActivity : Activity() {
          override fun onCreate(state: Bundle?) {
              super.onCreate(state)
              setContentView(TextView(this).apply { setText(R.string.greeting) })
          }
      }
    app/src/main/res/values/strings.xml: |
      <resources>
          <string name="app_name">Starter</string>
          <string name="greeting">Your app starts here.</string>
      </resources>

express:
  title: NodeJS Express
  description: A small Express web server with one route and a test
  files:
    README.md: |
      # Express server

      ```sh
      npm install
      npm start    # http://localhost:3000
      npm test
      ```
    .gitignore: |
      node_modules/
    package.json: |
      {
        "name": "starter",
        "version": "0.1.0",
        "private": true,
        "scripts": {"start": "node server.js", "test": "node --test"},
        "dependencies": {"express": "^4.19.0"}
      }
    app.js: |
      const express = require("express");

      const app = express();
      app.get("/", (request, response) => response.json({ status: "ok" }));

      module.exports = app;
    server.js: |
      const app = require("./app");

      const port = process.env.PORT || 3000;
      app.listen(port, () => console.log(`Listening on port ${port}`));
    test/app.test.js: |
      const assert = require("node:assert");
      const test = require("node:test");
      const app = require("../app");

      test("the home route answers", async (context) => {
        const server = app.listen(0);
        context.after(() => server.close());
        const response = await fetch(`http://localhost:${server.address().port}/`);
        assert.deepStrictEqual(await response.json(), { status: "ok" });
      });

plainhtml:
  title: Pages/Plain HTML
  description: A static site in plain HTML, published with Pages
  files:
    README.md: |
      # Plain HTML site

      Everything in `public/` is published whenever the default branch changes.
    .gitlab-ci.yml: |
      pages:
        stage: deploy
        script:
          - echo "Publishing public/"
        artifacts:
          paths:
            - public
        rules:
          - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
    public/index.html: |
      <!doctype html>
      <html lang="en">
        <head>
          <meta charset="utf-8">
          <title>My site</title>
          <link rel="stylesheet" href="style.css">
        </head>
        <body>
          <h1>My site</h1>
          <p>Edit <code>public/index.html</code> to change this page.</p>
        </body>
      </html>
    public/style.css: |
      body {
        font-family: system-ui, sans-serif;
        margin: 3rem auto;
        max-width: 40rem;
      }

jekyll:
  title: Pages/Jekyll
  description: A blog built with Jekyll, published with Pages
  files:
    README.md: |
      # Jekyll blog

      Write posts in `_posts/` and preview them with `bundle exec jekyll serve`.
    .gitignore: |
      _site/
      public/
    .gitlab-ci.yml: |
      image: ruby:3.3

      pages:
        stage: deploy
        script:
          - bundle install
          - bundle exec jekyll build --destination public
        artifacts:
          paths:
            - public
        rules:
          - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
    Gemfile: |
      source "https://rubygems.org"

      gem "jekyll", "~> 4.3"
    _config.yml: |
      title: My blog
      description: Notes, now and then
    _layouts/default.html: |
      <!doctype html>
      <html lang="en">
        <head><meta charset="utf-8"><title>{{ page.title }} | {{ site.title }}</title></head>
        <body>{{ content }}</body>
      </html>
    _posts/2025-01-06-first-post.md: |
      ---
      layout: default
      title: First post
      ---

      Replace this with something worth reading.
    index.md: |
      ---
      layout: default
      title: Home
      ---

      {% for post in site.posts %}
      - [{{ post.title }}]({{ post.url | relative_url }})
      {% endfor %}
