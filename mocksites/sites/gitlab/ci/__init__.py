"""What a `.gitlab-ci.yml` means, and how its jobs are simulated. Nothing here knows a world, or runs anything."""
