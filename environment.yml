# What building Gulch needs. ./run and ./run-tests install it under build/env.
name: gulch
channels:
  - conda-forge
dependencies:
  - cxx-compiler
  - gxx >=15,<16
  - cmake >=3.28
  - ninja
  - mold
  - pkg-config
  # gulch::core
  - tinyxml2 >=10
  - nlohmann_json >=3.11,<4
  - libdeflate >=1.20,<2
  - zstd >=1.5,<2
  - libpng >=1.6,<2
  - zlib
  - zlib-ng >=2.2,<3
  - libjpeg-turbo >=3,<4
  - libwebp-base >=1.3,<2
  - giflib >=5.2
  - sdl2_image >=2.6,<3
  - freetype >=2.13.3,<3
  - fontconfig >=2.14,<3
  - libraqm >=0.10,<1
  - font-inter
  - pixman >=0.42,<1
  - simdutf >=6
  - libhwy >=1.1,<2
  # The command line and the editor
  - cli11 >=2.4,<3
  - imgui >=1.92,<1.93
  - implot >=0.17,<0.18
  - glfw >=3.4,<4
  - glad
  - libgl-devel
  - xorg-xorgproto
  - fonticon-fontawesome6
  # Tests and benchmarks
  - gtest >=1.15,<2
  - gmock >=1.15,<2
  - benchmark >=1.8,<2
