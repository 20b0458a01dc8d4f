# .github/workflows/daily.yml, in your copy of the reverse-wordle repository. The time is UTC.
# It does nothing until you set the variable DAILY_RUN to on, under Settings, Secrets and variables, Actions.
# In a fork, also enable it under Actions.
# With Settings, Pages, Source on GitHub Actions, it publishes the site, and the record beside it as record/.
# The archive is kept in a draft release, which never expires. Only collaborators see it: do not publish it.
name: daily
on:
  schedule:
    - cron: "17 7 * * *"
  workflow_dispatch:
    inputs:
      afresh:
        description: Start a new archive if the old one is gone
        type: boolean
concurrency: daily
jobs:
  daily:
    if: vars.DAILY_RUN == 'on'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      actions: read
      contents: write
    env:
      REVERSE_WORDLE_HOME: .reverse-wordle
      REVERSE_WORDLE_NYT_FETCH: ${{ vars.NYT_FETCH }}
      # Each owner has a file of their own, so that syncing a fork meets no conflict.
      ANSWERS: answers/${{ github.repository_owner }}.csv
    outputs:
      page: ${{ steps.page.outcome }}
      # A second attempt may not upload under the first one's name.
      artifact: site-${{ github.run_attempt }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          ref: ${{ github.ref }} # its tip, which a first attempt may have moved
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: pip install ".[site]"
      - id: restore
        shell: bash
        run: |
          release=$(gh release list --limit 1000 --json tagName --jq '.[].tagName' | sed -n '/^archive$/p')
          whole=$(test -z "$release" || gh release view archive --json assets --jq '.assets[] | select(.state == "uploaded") | .name')
          newest=$(sed -n '/^archive.*\.sqlite$/p' <<<"$whole" | LC_ALL=C sort | tail -n 1)
          if test -n "$newest"; then
            mkdir -p "$REVERSE_WORDLE_HOME"
            gh release download archive --pattern "$newest" --output "$REVERSE_WORDLE_HOME/archive.sqlite"
          elif test "$AFRESH" != true; then
            earlier=$(gh run list --workflow "$GITHUB_WORKFLOW" --status success --limit 1 --json number --jq '.[].number')
            if test -n "$release$earlier"; then
              echo "::error::The archive is gone. Upload a copy to a draft release named archive, or run this by hand with afresh."
              exit 1
            fi
          fi
        env:
          AFRESH: ${{ inputs.afresh }}
          GH_TOKEN: ${{ github.token }}
      - id: daily
        timeout-minutes: 20
        run: reverse-wordle daily --publish record
        env:
          BLUESKY_HANDLE: ${{ secrets.BLUESKY_HANDLE }}
          BLUESKY_APP_PASSWORD: ${{ secrets.BLUESKY_APP_PASSWORD }}
          MASTODON_TOKEN: ${{ secrets.MASTODON_TOKEN }}
          REVERSE_WORDLE_DISCORD_WEBHOOK: ${{ secrets.REVERSE_WORDLE_DISCORD_WEBHOOK }}
          REVERSE_WORDLE_SLACK_WEBHOOK: ${{ secrets.REVERSE_WORDLE_SLACK_WEBHOOK }}
      # Opening the archive mends what a killed run left half written, and refuses a damaged file.
      - id: check
        if: always() && steps.restore.outcome == 'success'
        run: reverse-wordle archive > /dev/null
      # Each copy has a name of its own, and older ones go only once it is up. Two of them stay as spares.
      - id: keep
        if: always() && steps.check.outcome == 'success'
        shell: bash
        run: |
          copy=archive_$(date -u +%Y%m%d_%H%M%S_%N).sqlite
          cp "$REVERSE_WORDLE_HOME/archive.sqlite" "$copy"
          release=$(gh release list --limit 1000 --json tagName --jq '.[].tagName' | sed -n '/^archive$/p')
          test -n "$release" || gh release create archive --draft --notes "Keep as a draft"
          gh release upload archive "$copy"
          whole=$(gh release view archive --json assets --jq '.assets[] | select(.state == "uploaded") | .name')
          for old in $(sed -n '/^archive.*\.sqlite$/p' <<<"$whole" | LC_ALL=C sort | head -n -3); do
            gh release delete-asset archive "$old" --yes
          done
        env:
          GH_TOKEN: ${{ github.token }}
      # GitHub stops a schedule after 60 days without a commit, so there is one even if the NYT fails.
      - id: answers
        if: always() && steps.restore.outcome != 'skipped'
        timeout-minutes: 12
        shell: bash
        run: |
          test "$REVERSE_WORDLE_NYT_FETCH" = false ||
            timeout -s INT 10m reverse-wordle answer --nyt --to "$ANSWERS" || echo "::warning::Some answers were not fetched."
          test ! -f "$ANSWERS" || git add "$ANSWERS"
          git -c user.name="github-actions[bot]" -c user.email="41898282+github-actions[bot]@users.noreply.github.com" \
            commit --allow-empty --message "Add the answers of days that are over"
          git -c credential.helper="!gh auth git-credential" push origin "HEAD:$GITHUB_REF" ||
            echo "::warning::The answers were not committed. Is the branch protected?"
        env:
          GH_TOKEN: ${{ github.token }}
      # A seal is published only once the archive that can open it is safe.
      - id: site
        if: always() && steps.keep.outcome == 'success' && hashFiles('record/index.html') != ''
        run: |
          python scripts/build_site.py "$RUNNER_TEMP/site"
          cp -r record "$RUNNER_TEMP/site/record"
          test ! -f "$ANSWERS" || cp "$ANSWERS" "$RUNNER_TEMP/site/answers.csv"
      - id: page
        if: always() && steps.site.outcome == 'success'
        uses: actions/upload-pages-artifact@v5
        with:
          name: site-${{ github.run_attempt }}
          path: ${{ runner.temp }}/site
  publish:
    needs: daily
    if: always() && needs.daily.outputs.page == 'success'
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}record/
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
        with:
          artifact_name: ${{ needs.daily.outputs.artifact }}
