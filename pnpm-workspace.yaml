packages:
  - packages/*

# esbuild's binary comes in a package of its own, so its install script is not needed.
allowBuilds:
  esbuild: false
  # Its script only warns about version ranges. It comes with onnxruntime-web, a build-time dependency.
  protobufjs: false
