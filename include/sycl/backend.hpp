#pragma once

namespace sycl {

enum class backend { ext_falx_host, opencl };

}  // namespace sycl
