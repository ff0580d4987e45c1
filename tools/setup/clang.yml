# For --compiler clang. Created on first need.
name: clang
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangxx=22
