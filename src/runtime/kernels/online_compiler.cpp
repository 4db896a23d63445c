#include "runtime/kernels/online_compiler.hpp"

#include "jit/cache_entry.hpp"
#include "jit/client.hpp"
#include "runtime/error.hpp"
#include "runtime/paths.hpp"
#include "runtime/settings.hpp"

namespace falx {

const std::string& compiler_stamp() {
  static const auto* stamp = new std::string(jit::stamp_of(compiler_file()));
  return *stamp;
}

std::filesystem::path image_cache() { return jit::private_folder(settings().cache_dir, "images"); }

// A process of its own serves each request, so there is nothing to mend after a fork.
jit::Reply ask_compiler(const jit::Request& request, std::string_view subject) {
  auto reply = jit::Client(compiler_file()).ask(request);
  if (!reply || !reply->compiled) {
    fail(sycl::errc::build, text("cannot build ", subject, ": ",
                                 reply ? reply->contents
                                       : "falx-jit crashed or was killed. If memory did not run "
                                         "out, this is a bug in Falx."));
  }
  return std::move(*reply);
}

}  // namespace falx
