name: codegraph review
description: Fails a change that breaks a call, a type or a route, and says what else it affects.

inputs:
  base:
    description: The revision to compare with, through the merge base.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || 'HEAD^' }}
  path:
    description: The folder to review, or a workspace's codegraph.toml.
    default: .

outputs:
  markdown:
    description: A file that holds the review as a pull-request comment.
    value: ${{ steps.review.outputs.markdown }}
  sarif:
    description: A file that holds the review as SARIF.
    value: ${{ steps.review.outputs.sarif }}

runs:
  using: composite
  steps:
    - name: Install codegraph
      shell: bash
      run: |
        source="$GITHUB_ACTION_PATH/../.."
        # From another folder, since Python would import from the checkout that is under review.
        cd "$RUNNER_TEMP"
        python3 -m venv codegraph
        codegraph/bin/pip install --quiet "$source" "$source/examples/cli"

    - name: Review
      id: review
      shell: bash
      env:
        BASE: ${{ inputs.base }}
        REPO: ${{ inputs.path }}
      run: |
        # Exit code 1 is a verdict, and the step fails on it last. Any other failure stops it at once.
        review() { "$RUNNER_TEMP/codegraph/bin/codegraph" --repo "$REPO" review --format "$1" -- "$BASE"; }
        reports=$(mktemp -d "$RUNNER_TEMP/review.XXXXXX")
        review markdown > "$reports/review.md" || (($? == 1))
        review sarif > "$reports/review.sarif" || (($? == 1))
        cat "$reports/review.md" >> "$GITHUB_STEP_SUMMARY"
        printf 'markdown=%s\nsarif=%s\n' "$reports/review.md" "$reports/review.sarif" >> "$GITHUB_OUTPUT"
        review github
