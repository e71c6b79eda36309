# What formatting, linting and fuzzing need. scripts/lint installs it under build/lint-env.
name: gulch-lint
channels:
  - conda-forge
dependencies:
  - clang-tools 22.*
  - clang 22.*
  - clangxx 22.*
  - compiler-rt 22.*
  - ruff
  - mypy
