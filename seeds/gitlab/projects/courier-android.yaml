path: northlight/mobile/courier-android
name: Courier for Android
description: Routes, scanning and proof of delivery for couriers.
visibility: internal
branch: master
years: 4
topics: [kotlin, android]
members: {emre.k: developer}
readme: Open the folder in your IDE and run the `app` configuration. The app must work without a signal.
pins: {file: gradle/versions.toml, head: "[versions]", line: '{name} = "{version}"', names: [mapview, scanline, localstore, backgrounder]}
history:
  Order stops by their slot:
    app/src/main/Route.kt: |
      data class Stop(val address: String, val slotStart: Long, val done: Boolean = false)

      fun remaining(stops: List<Stop>): List<Stop> =
          stops.filterNot { it.done }.sortedBy { it.slotStart }
  Queue deliveries while offline:
    app/src/main/Outbox.kt: |
      class Outbox {
          private val waiting = ArrayDeque<String>()

          fun add(delivery: String) = waiting.addLast(delivery)

          fun flush(send: (String) -> Boolean) {
              while (waiting.isNotEmpty() && send(waiting.first())) waiting.removeFirst()
          }
      }
  Report the courier's position:
    app/src/main/Tracking.kt: |
      const val REPORT_EVERY_SECONDS = 5

      fun shouldReport(last: Long, now: Long) = now - last >= REPORT_EVERY_SECONDS
series:
  file: app/locales.txt
  head: en English
  line: "{1} {0}"
  commit: Enable the {0} translation
  issue: Translate the app into {0}
  report: Several new couriers would find {0} easier.
  answer: The agency can do it. The locale code is `{1}`.
  labels: [feature, help wanted]
  rows: [[Polish, pl], [Portuguese, pt], [Romanian, ro], [Arabic, ar], [Spanish, es], [Ukrainian, uk], [Somali, so], [Turkish, tr]]
issues: |
  # Battery is flat before the end of a shift | open | 🐢 performance, 🔥 urgent
  Position reports use about 18% an hour.
  > Reporting every 30 seconds is enough for the tracking page.
  # Scanner cannot read wet labels | open | bug
  In the rain it takes five or six tries.
  > Would typing the last four digits do as a fallback?
  < Yes, that would be quicker than wiping the label.
  # Outbox is lost when the app is killed | open | bug
  It lives only in memory. Three deliveries had to be confirmed by phone.
  # Crash when a route has no stops | closed | bug
  It happens on the first launch of the day.
  > There is an empty screen for that now.
  # Show door codes on the stop screen | closed | feature
  They are hidden in the notes.
  > They are now shown in large type under the address.
  # Map is unreadable in sunlight | open | ♿ accessibility
  Pale grey streets on white disappear outdoors.
proposals:
  - branch: battery/report-less
    edit: {app/src/main/Tracking.kt: [SECONDS = 5, SECONDS = 30]}
    talk: |
      # Report the position every 30 seconds | open | 🐢 performance
      On a test round this used 7% of the battery an hour.
      > Does the dot on the tracking page still move smoothly?
      < It does. The page interpolates.
