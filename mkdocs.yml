site_name: mocksites
site_description: Mock websites on which to test and train computer-use agents
theme:
  name: material
  # The site loads nothing from other hosts.
  font: false
  palette: {primary: teal}
  features: [navigation.tabs, navigation.indexes, navigation.footer, content.code.copy, search.highlight]
extra_css: [manual.css]
plugins: [search, literate-nav]
markdown_extensions:
  - tables
  - pymdownx.superfences
  - toc: {permalink: true, toc_depth: 2}
validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn
# A pattern takes in the pages that are not named, so a new page needs no line here.
nav:
  - Home: README.md
  - Guides:
      - guides/quick-start.md
      - guides/stock-models.md
      - guides/running-agents.md
      - guides/outside-agents.md
      - guides/reports.md
      - guides/env.md
      - guides/reinforcement-learning.md
      - guides/adapters.md
      - guides/writing-an-adapter.md
      - guides/tasks.md
      - guides/stories.md
      - guides/*.md
  - Sites: sites/
  - Reference:
      - reference/glossary.md
      - reference/*.md
      - Python: reference/python/
      - Actions: reference/actions/
      - Records: reference/records/
  - Internals: internals/
  - changelog.md
