# Include this in .gitlab-ci.yml. It takes the catalog from events/, evseal from the repository's devDependencies, and
# the variables EVSEAL_URL and EVSEAL_TOKEN: a service token with the author role.
# Require a passing pipeline and use merge commits, whose title names the branch that was merged.
.evseal:
  image: node:20
  variables:
    GIT_DEPTH: 0
  before_script:
    - npm ci
    - |
      propose() {
        npx evseal propose events --repository "$CI_PROJECT_PATH" --json "$@" > proposal.json || [ $? -eq 1 ]
        id=$(node -p "const { id, error } = require('./proposal.json'); if (error) throw error; id ?? ''")
      }

evseal-check:
  extends: .evseal
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - npx evseal check events --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --against "$EVSEAL_URL"

evseal-approved:
  extends: .evseal
  interruptible: true
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - |
      propose --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --branch "$CI_MERGE_REQUEST_SOURCE_BRANCH_NAME" \
        --title="$CI_MERGE_REQUEST_TITLE" --link "$CI_MERGE_REQUEST_PROJECT_URL/-/merge_requests/$CI_MERGE_REQUEST_IID"
    - '[ -z "$id" ] || npx evseal status "$id" --wait 30m'

evseal-publish:
  extends: .evseal
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $CI_COMMIT_TITLE =~ /^Merge branch '/
  script:
    - branch=$(echo "$CI_COMMIT_TITLE" | cut -d "'" -f 2)
    # Proposing again changes nothing if this is the text that was approved. If it is not, the votes lapse.
    - git checkout -q "$CI_COMMIT_SHA^2"
    - propose --base "$CI_COMMIT_SHA^1" --branch "$branch" --title="$(git log -1 --format=%s)"
    - '[ -z "$id" ] || npx evseal publish "$id"'
