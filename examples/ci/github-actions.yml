# Copy to .github/workflows/evseal.yml. It takes the catalog from events/, evseal from the repository's devDependencies,
# the variable EVSEAL_URL, and the secret EVSEAL_TOKEN: a service token with the author role.
# Make "approved" a required check, so that nothing is merged before it is signed.
name: evseal

on:
  pull_request:
    types: [opened, synchronize, reopened, closed]

concurrency:
  group: evseal-${{ github.event.number }}
  cancel-in-progress: true

permissions:
  contents: read
  pull-requests: write

# What a contributor can choose reaches the commands through the environment, so that it is never run.
env:
  EVSEAL_URL: ${{ vars.EVSEAL_URL }}
  EVSEAL_TOKEN: ${{ secrets.EVSEAL_TOKEN }}
  GH_TOKEN: ${{ github.token }}
  BASE: ${{ github.event.pull_request.base.sha }}
  BRANCH: ${{ github.head_ref }}
  TITLE: ${{ github.event.pull_request.title }}
  LINK: ${{ github.event.pull_request.html_url }}

jobs:
  check:
    if: github.event.action != 'closed'
    runs-on: ubuntu-latest
    steps:
      - &checkout
        uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
      - run: npm ci
      - name: Annotate what the change introduces
        run: npx evseal check events --base "$BASE" --against "$EVSEAL_URL" --output github

  approved:
    if: github.event.action != 'closed'
    runs-on: ubuntu-latest
    steps:
      - *checkout
      - run: npm ci
      - name: Keep one proposal for the branch, and link to it
        run: |
          npx evseal propose events --base "$BASE" --branch "$BRANCH" --repository "$GITHUB_REPOSITORY" \
            --title="$TITLE" --link "$LINK" --json > proposal.json || [ $? -eq 1 ]
          url=$(jq -r '.url // empty' proposal.json)
          [ -z "$url" ] || gh pr comment "$LINK" --edit-last --create-if-none --body "Review and sign this in evseal: $url"
      - name: Wait for its approval
        run: |
          id=$(jq -e 'has("id")' proposal.json > /dev/null && jq -r '.id // empty' proposal.json)
          [ -z "$id" ] || npx evseal status "$id" --wait 30m

  publish:
    if: github.event.pull_request.merged
    runs-on: ubuntu-latest
    steps:
      - *checkout
      - run: npm ci
      - name: Publish what was merged
        # Proposing again changes nothing if this is the text that was approved. If it is not, the votes lapse.
        run: |
          npx evseal propose events --base "$BASE" --branch "$BRANCH" --repository "$GITHUB_REPOSITORY" \
            --title="$TITLE" --json > proposal.json || [ $? -eq 1 ]
          id=$(jq -e 'has("id")' proposal.json > /dev/null && jq -r '.id // empty' proposal.json)
          [ -z "$id" ] || npx evseal publish "$id"
