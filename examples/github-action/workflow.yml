# Copy this to .github/workflows/review.yml, and point `uses` at a checkout or a fork of codegraph.
name: Review
on: pull_request

permissions:
  contents: read
  pull-requests: write
  security-events: write

jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - id: codegraph
        uses: ./examples/github-action
      - if: ${{ !cancelled() && steps.codegraph.outputs.markdown }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
          COMMENT: ${{ steps.codegraph.outputs.markdown }}
        run: gh pr comment "$NUMBER" --body-file "$COMMENT"
      - if: ${{ !cancelled() && steps.codegraph.outputs.sarif }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ steps.codegraph.outputs.sarif }}
