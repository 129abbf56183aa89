path: northlight/platform/auth-gateway
name: Auth Gateway
description: Sign-in, sessions and rate limits in front of every service.
visibility: internal
years: 5
topics: [go, security]
members: {mokafor: reporter, lnovak: maintainer}
readme: Run `go run .` and send requests to port 8443. Routes are listed in `routes.conf`.
pins: {file: go.mod, head: "module code.northlight.example/auth-gateway\n", line: "require mods.example/{name} v{version}", names: [tokenkit, slowlane, muxer, tracepoint]}
history:
  Expire idle sessions:
    session/session.go: |
      package session

      import "time"

      const IdleLimit = 30 * time.Minute

      type Session struct {
          User     string
          LastSeen time.Time
      }

      func (s Session) Expired(now time.Time) bool {
          return now.Sub(s.LastSeen) > IdleLimit
      }
  Limit sign-in attempts per address:
    limit/limit.go: |
      package limit

      const PerMinute = 20

      type Counter map[string]int

      func (c Counter) Allow(address string) bool {
          c[address]++
          return c[address] <= PerMinute
      }
  Add a health check:
    main.go: |
      package main

      import (
          "log"
          "net/http"
      )

      func main() {
          http.HandleFunc("/healthz", func(w http.ResponseWriter, _ *http.Request) {
              w.WriteHeader(http.StatusNoContent)
          })
          log.Fatal(http.ListenAndServe(":8443", nil))
      }
  Tighten the sign-in limit:
    limit/limit.go: [PerMinute = 20, PerMinute = 10]
series:
  file: routes.conf
  head: "# prefix  service  who may call it"
  line: "/{0}  {0}.internal  {1}"
  commit: Route /{0} through the gateway
  issue: Put the {0} service behind the gateway
  report: The {0} service still checks sessions by itself.
  answer: Agreed. It should be open to {1} only.
  labels: [security]
  rows: [[orders, customers], [invoices, customers], [dispatch, couriers], [stock, staff], [reports, staff], [farms, suppliers], [coupons, staff], [tracking, customers], [payouts, couriers]]
issues: |
  # Sessions survive a password change | open | security, bug
  After changing my password, my other browser stayed signed in.
  > We should store a password version in the session and compare it on each request.
  # Rate limit locks out the whole office | open | bug
  Forty people share one address, so Monday mornings hit the limit.
  > Counting by address and username together would solve it.
  < That works for us.
  # Support passkeys | open | feature
  Couriers wear gloves and hate typing passwords.
  # Sign-in loops when cookies are blocked | closed | bug
  The browser bounces between the gateway and the shop for ever.
  > It now stops and explains that cookies are needed.
  # Counter map grows without bound | open | 🐢 performance, tech debt
  Addresses are never removed. Memory grows about 60 MB a week.
  # How long does an idle session last? | closed | question
  The help page says one hour.
  > Thirty minutes. The help page was wrong and is corrected.
  # Rotate the signing key | closed | security
  The key is two years old.
  > Rotated. The old key is accepted for another 24 hours.
proposals:
  - branch: longer-sessions
    edit: {session/session.go: [30 * time.Minute, 8 * time.Hour]}
    talk: |
      # Keep sessions for a working day | open | feature
      Warehouse staff are signed out while they pack.
      > Eight hours is too long for customers. Can it depend on the role?
      < Fair. I will rework it.
wiki:
  Key rotation: The signing key is rotated every 90 days. Keep the previous key for 24 hours so that nobody is signed out.
