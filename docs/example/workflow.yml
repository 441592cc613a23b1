# Goes in .github/workflows/, in a project that has didcall as a submodule.
name: Agent
on: push

jobs:
  agent:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          submodules: true
      - run: pip install 'mcp>=2'
      - uses: ./didcall
        with:
          run: python agent.py
        env:
          MODEL: ${{ vars.MODEL }}
          OPENAI_BASE_URL: ${{ vars.OPENAI_BASE_URL }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
