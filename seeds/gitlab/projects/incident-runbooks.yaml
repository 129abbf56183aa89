path: northlight/platform/infra/incident-runbooks
name: Incident Runbooks
description: What to do when the pager goes off.
visibility: private
years: 3
members: {oisin: developer}
readme: Find the alert's name under `runbooks/`. If there is no page for it, write one afterwards.
history:
  Add the runbook for a full disk:
    runbooks/disk-full.md: "# Disk full\n\n1. Find the largest folders.\n2. Remove rotated logs.\n3. Grow the volume if it is still above 80%.\n"
  Add the runbook for database failover:
    runbooks/failover.md: "# Database failover\n\n1. Check that the replica is less than 10 seconds behind.\n2. Promote it.\n3. Tell support.\n"
issues: |
  # Review of the February checkout outage | open | documentation
  Checkout was down for 47 minutes after a certificate expired.
  > The renewal job had been failing silently since December.
  # Pager rota has a gap on Sundays | closed | bug
  Nobody is on call between 06:00 and 09:00.
  > The weekend shift now ends at 09:00.
