path: northlight/platform/infra/terraform-modules
name: Terraform Modules
description: Shared building blocks for Northlight's environments.
visibility: private
years: 3
topics: [infrastructure]
members: {mokafor: guest, oisin: maintainer}
readme: Each folder under `modules/` is one module. Pin it by tag, never by branch.
pins: {file: versions.tfvars, line: '{name}_version = "{version}"', names: [database, cache, proxy]}
history:
  Add the database module:
    modules/database/variables.tf: |
      variable "name" {
        type = string
      }

      variable "backup_days" {
        type    = number
        default = 7
      }
  Add the queue module:
    modules/queue/variables.tf: |
      variable "visibility_seconds" {
        description = "How long a worker may hold a message"
        default     = 60
      }
  Keep backups for two weeks:
    modules/database/variables.tf: [default = 7, default = 14]
issues: |
  # Staging database has no backups | closed | bug
  `backup_days` was overridden with 0.
  > Removed the override and tested a restore.
  # Tag every resource with its team | open | feature
  A third of last month's bill cannot be attributed.
  > I would make `team` a required variable.
  # Queue module has no dead-letter queue | open | feature, help wanted
  One bad message blocked dispatch for 20 minutes.
  # Plan takes nine minutes | open | 🐢 performance
  All environments share one state file.
proposals:
  - branch: queue-timeout
    edit: {modules/queue/variables.tf: ["= 60", "= 300"]}
    talk: |
      # Give workers five minutes per message | open |
      Rendering a statement can take longer than a minute.
