# One module serves as Clang's plugin and as LLVM's. It takes both libraries from its process.
add_library(falx-plugin MODULE
  attribute_syntax.cpp
  check_captures.cpp
  closure_slots.cpp
  copy_to_host.cpp
  coverage_records.cpp
  device_module.cpp
  device_run.cpp
  embed_image.cpp
  frontend.cpp
  host_copy.cpp
  kernel_attributes.cpp
  kernel_keys.cpp
  kernel_list.cpp
  kernel_pass.cpp
  optional_features.cpp
  outline.cpp
  preprocessed_output.cpp
  report.cpp
  second_parse.cpp
  spirv_helper.cpp
  strip_host_code.cpp
  user_code.cpp)
target_link_libraries(falx-plugin PRIVATE falx-codegen-image falx-jit-common falx-oldest-libstdcxx)
set_target_properties(falx-plugin PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${FALX_MODULE_DIRECTORY}")
