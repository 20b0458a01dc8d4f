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
  # A fork whose owner has not switched Pages on does nothing.
  switch:
    runs-on: ubuntu-latest
    outputs:
      pages: ${{ steps.ask.outputs.pages }}
    steps:
      - id: ask
        run: echo "pages=$(gh api "repos/$GITHUB_REPOSITORY" --jq .has_pages)" >> "$GITHUB_OUTPUT"
        env:
          GH_TOKEN: ${{ github.token }}
  publish:
    needs: switch
    if: github.event_name == 'workflow_dispatch' || needs.switch.outputs.pages == 'true'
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
      # The daily run's answers and record, if there are any, stay where they are.
      - id: carry
        shell: bash
        run: |
          test ! -f "$ANSWERS" || cp "$ANSWERS" "$RUNNER_TEMP/site/answers.csv"
          address=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .html_url)
          status=$(curl -sSL --max-time 60 --retry 2 -w '%{http_code}' -o record.html "${address%/}/record/")
          if test "$status" = 200; then
            install -D -m 644 record.html "$RUNNER_TEMP/site/record/index.html"
          elif test "$status" != 404; then
            echo "::error::The record could not be downloaded, so the site stays as it is. Run this job again."
            exit 1
          fi
        env:
          ANSWERS: answers/${{ github.repository_owner }}.csv
          GH_TOKEN: ${{ github.token }}
      - uses: actions/upload-pages-artifact@v5
        with:
          name: site-${{ github.run_attempt }} # a second attempt may not upload under the first one's name
          path: ${{ runner.temp }}/site
      - id: deploy
        uses: actions/deploy-pages@v5
        with:
          artifact_name: site-${{ github.run_attempt }}
