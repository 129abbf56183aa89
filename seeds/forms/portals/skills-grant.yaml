id: skills-grant
title: Apply for a workplace skills grant
organisation: Tern County Council
contact: grants@terncounty.example
category: Government
look: government
accent: "#1e3a8a"
icon: graduation-cap
reference_prefix: SKG
submit_label: Send application
once: true
closes_at: 2026-03-31T16:00Z
summary: Help with the cost of training for employers in Tern County.
description: |
  The council pays part of the fee when a local employer sends staff on a course.

  Grants come from three funds. Each has its own conditions, which change with its budget and are applied when we assess
  your application. If you are not eligible we will say why, and you can amend the application.

  Each employer may have one application in this round.
confirmation: Most applications are assessed on the day that they arrive.
guides:
  - id: funds
    title: The three funds
    body: |
      | Fund | Intended for |
      |---|---|
      | Small Employer Fund | Smaller businesses, for any work-related course |
      | Digital Skills Fund | Courses in software, data and security |
      | Growth Fund | Established employers who are developing their managers |

      No fund pays for travel, meals or wages.
pages:
  - id: employer
    title: About the employer
    fields:
      - {id: employer, label: Employer's name, required: true}
      - {id: employees, type: number, label: Number of employees, required: true, width: third, min: 1, decimals: 0}
      - {id: email, type: email, label: Contact email, required: true}
  - id: course
    title: The course and the grant
    fields:
      - {id: course, label: Course title, required: true}
      - {id: learners, type: number, label: Number of learners, required: true, width: third, min: 1, max: 50, decimals: 0}
      - {id: fee, type: money, label: Fee for each learner, required: true, width: third, min: 1}
      - {id: cost, type: computed, label: Total cost, formula: learners * fee, currency: USD}
      - {id: fund, type: choice, label: "Which fund are you applying to?", required: true, options: [Small Employer Fund, Digital Skills Fund, Growth Fund]}
      - id: requested
        type: money
        label: Amount requested
        required: true
        width: third
        min: 1
        checks:
          - {if: {field: requested, gt: {field: cost}}, message: You cannot ask for more than the course costs.}
