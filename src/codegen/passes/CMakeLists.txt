target_sources(falx-codegen PRIVATE
  attributes.cpp
  canonicalize_math.cpp
  check_rules.cpp
  classify_pointers.cpp
  drop_unused.cpp
  fix_axes.cpp
  inline_all.cpp
  link_devicelib.cpp
  lower_atomics.cpp
  lower_failures.cpp
  place_work_item_state.cpp
  prepare.cpp)
target_link_libraries(falx-codegen PRIVATE falx-devicelib)
