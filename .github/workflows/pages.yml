# Tests every change, and publishes the playground from main.
# In the repository's settings, the source of Pages must be "GitHub Actions".
name: Test and publish

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: Swatinem/rust-cache@v2
      - name: Test
        # Firefox does not start as root in another user's home.
        run: HOME=/root .ci/run

      - name: Fetch the back ends that the site offers
        if: github.event_name == 'push'
        uses: actions/checkout@v5
        with:
          repository: llvm/llvm-project
          ref: llvmorg-21.1.8
          path: llvm-project
          persist-credentials: false
          sparse-checkout-cone-mode: false
          sparse-checkout: |
            /llvm/include/**/*.td
            /llvm/lib/Target/**/*.td
      - name: Build the site
        if: github.event_name == 'push'
        run: LLVM_SRC=llvm-project cargo xtask build site
      - if: github.event_name == 'push'
        uses: actions/upload-pages-artifact@v4
        with:
          path: www/dist

  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
