name: Test and publish

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

# One run at a time for each branch. Of the runs that wait, only the last is kept.
concurrency: ${{ github.workflow }}-${{ github.ref }}

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - uses: actions/setup-node@v7
        with:
          node-version: 22
          cache: npm
      - run: bash .ci/run

  # In the repository's settings, the source of Pages must be "GitHub Actions".
  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: read
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - name: Build the site for the address that Pages gives it
        run: |
          pages="$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .html_url)"
          SITE_URL="${SITE_URL:-$pages}" make site
        env:
          GH_TOKEN: ${{ github.token }}
          SITE_URL: ${{ vars.SITE_URL }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      # Runs may start out of order, and an old one can be run again.
      - id: newest
        name: Check that no later push has come
        run: |
          tip="$(git ls-remote --exit-code origin "$GITHUB_REF")"
          if [[ "$tip" == "$GITHUB_SHA"* ]]; then
            echo "is_newest=true" >> "$GITHUB_OUTPUT"
          else
            echo "::notice::$GITHUB_REF has moved on, so this commit is not published."
          fi
      - id: deploy
        if: steps.newest.outputs.is_newest == 'true'
        uses: actions/deploy-pages@v5
