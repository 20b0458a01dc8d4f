name: Publish the site
on:
  push:
    branches: [main]
  workflow_dispatch:
permissions:
  contents: read
  pages: write
  id-token: write
concurrency: pages
jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: pip install ".[site]" && python scripts/build_site.py "$RUNNER_TEMP/site"
      # The daily run's record, if there is one, stays where it is.
      - run: |
          address=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .html_url)
          curl -fsSL --max-time 60 --create-dirs -o "$RUNNER_TEMP/site/record/index.html" "${address%/}/record/" || true
        env:
          GH_TOKEN: ${{ github.token }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site
      - id: deploy
        uses: actions/deploy-pages@v5
