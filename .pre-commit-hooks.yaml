- id: codegraph-review
  name: codegraph review
  description: Refuses a commit that is certain to break a call, a type or a route.
  entry: codegraph review --limit 20
  language: python
  additional_dependencies: [./examples/cli]
  pass_filenames: false
  always_run: true
- id: codegraph-check
  name: codegraph check
  description: Refuses a commit that violates the repository's rules.
  entry: codegraph check
  language: python
  additional_dependencies: [./examples/cli]
  pass_filenames: false
  always_run: true
