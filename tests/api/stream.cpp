#include "support/output.hpp"
#include "support/runtime.hpp"

#include <optional>

using namespace falx::test;

namespace {

template <typename Body>
std::string printed_by(Body body) {
  sycl::queue queue;
  return written_to(stdout, [&] {
    queue
        .submit([&](sycl::handler& h) {
          const sycl::stream out(1024, 256, h);
          h.single_task([=] { body(out); });
        })
        .wait();
  });
}

struct Point {
  int x, y;
};

const sycl::stream& operator<<(const sycl::stream& out, const Point& point) {
  return out << '(' << point.x << ' ' << sycl::oct << point.y << ')';
}

}  // namespace

TEST_CASE("A stream prints scalars, strings and addresses", "[stream]") {
  CHECK(printed_by([](const sycl::stream& out) {
          out << true << ' ' << std::int8_t{-5} << ' ' << INT64_MIN << ' ' << UINT64_MAX << ' '
              << 0.1F << ' ' << 1e100 << ' ' << sycl::half(1.5) << sycl::endl;
          char text[] = "longer than one record";
          out << "" << text << ' ' << reinterpret_cast<int*>(0xbeef0);
        }) ==
        "true -5 -9223372036854775808 18446744073709551615 0.1 1e+100 1.5\n"
        "longer than one record 0xbeef0");
}

TEST_CASE("A stream prints arrays and index spaces", "[stream]") {
  CHECK(printed_by([](const sycl::stream& out) {
          const sycl::int3 v(1, 2, 3);
          out << v << v.swizzle<2, 0>() << sycl::id(4) << sycl::nd_range<2>({8, 6}, {4, 2});
        }) == "{1, 2, 3}{3, 1}{4}nd_range(global: {8, 6}, local: {4, 2}, offset: {0, 0})");
}

TEST_CASE("A manipulator lasts for its statement, but showbase and showpos go on", "[stream]") {
  CHECK(printed_by([](const sycl::stream& out) {
          out << sycl::hex << short{-1} << Point{16, 8} << 16 << ' ' << sycl::showbase;
          out << 16 << sycl::oct << ' ' << 8 << sycl::noshowbase << sycl::showpos << sycl::endl;
          out << sycl::setw(7) << sycl::fixed << sycl::setprecision(2) << 1.0F << '|' << 2;
          out << 1.0F << sycl::noshowpos << ' ' << sycl::scientific << 1.5F << ' ' << sycl::hexfloat
              << 1.5F << ' ' << sycl::defaultfloat << 1.5F << sycl::flush;
        }) == "ffff(10 10)10 16 010\n  +1.00|     +2+1 1.500000e+00 0x1.8p+0 1.5");
}

TEST_CASE("Work-items and streams keep their output and formats apart", "[stream][smoke]") {
  std::ostringstream expected;
  for (int i = 0; i < 200; ++i) expected << (i % 3 == 0 ? "+" : "") << i << " done\n";
  expected << "nd_item(global: {0, 7}, local: {0, 7})7";

  sycl::queue queue;
  CHECK(expected.str() == written_to(stdout, [&] {
          queue.submit([&](sycl::handler& h) {
            const sycl::stream first(2048, 16, h);
            const sycl::stream second(64, 64, h);
            h.parallel_for(sycl::nd_range<2>({10, 20}, {5, 10}), [=](sycl::nd_item<2> item) {
              const auto i = static_cast<int>(item.get_global_linear_id());
              if (i % 3 == 0) first << sycl::showpos;
              if (i == 6) second << sycl::flush;
              if (i == 7) second << sycl::noshowpos << item << i;
              first << i;
              sycl::group_barrier(item.get_group());
              first << " done\n";
            });
          });
          queue.wait();
        }));
}

TEST_CASE("Flushed output comes in whole pieces, in the order of the flushes", "[stream]") {
  sycl::queue queue;
  CHECK(written_to(stdout, [&] {
          queue.submit([&](sycl::handler& h) {
            const sycl::stream out(64, 8, h);
            h.parallel_for(sycl::nd_range<1>(3, 3), [=](sycl::nd_item<1> item) {
              const std::size_t i = item.get_local_id(0);
              out << '<' << i;
              for (std::size_t turn : {0, 1, 2}) {
                if (turn == 2 - i) out << '>' << sycl::flush << '.';
                sycl::group_barrier(item.get_group());
              }
            });
          });
          queue.wait();
        }) == "<2><1><0>...");
}

TEST_CASE("A stream is printed before what depends on its kernel", "[stream]") {
  sycl::queue queue{sycl::property::queue::enable_profiling()};
  sycl::event printing;
  CHECK(written_to(stdout, [&] {
          {
            sycl::buffer<int> buffer(1);
            printing = queue.submit([&](sycl::handler& h) {
              const sycl::stream out(16, 16, h);
              const sycl::accessor value(buffer, h);
              h.single_task([=] { out << (value[0] = 3); });
            });
            const sycl::host_accessor value(buffer);
            std::printf(" then %d", value[0]);
          }
          std::fflush(stdout);
        }) == "3 then 3");
  CHECK(is_complete(printing));
  CHECK(printing.get_profiling_info<sycl::info::event_profiling::command_end>() >=
        printing.get_profiling_info<sycl::info::event_profiling::command_start>());
}

TEST_CASE("A stream holds all that its size promises, and says when it drops more", "[stream]") {
  constexpr std::size_t size = 40'000;
  sycl::queue queue;
  std::string output;
  const auto warning_for = [&](std::size_t items) {
    return written_to(stderr, [&] {
      output = written_to(stdout, [&] {
        queue.submit([&](sycl::handler& h) {
          const sycl::stream out(size, 1, h);
          h.parallel_for(items, [=](sycl::id<1>) { out << sycl::hex << sycl::endl; });
        });
        queue.wait();
      });
    });
  };
  CHECK(warning_for(size).empty());
  CHECK(output == std::string(size, '\n'));
  CHECK_THAT(warning_for(size + 1), ContainsSubstring("more than the 40000 bytes"));
  CHECK(output.size() == size);
}

TEST_CASE("A stream belongs to one command group", "[stream]") {
  sycl::queue queue;
  std::optional<sycl::stream> kept;
  queue.submit([&](sycl::handler& h) { kept.emplace(100, 10, h); }).wait();
  REQUIRE(kept);
  const sycl::stream old = kept.value();  // NOLINT(bugprone-unchecked-optional-access)
  CHECK(old.size() == 100);
  CHECK(old.get_work_item_buffer_size() == 10);
  check_error(sycl::errc::kernel_argument, {"stream of another command group"}, [&] {
    queue.submit([&](sycl::handler& h) {
      CHECK(sycl::stream(100, 10, h) != old);
      h.single_task([=] { old << 1; });
    });
  });
  check_error(sycl::errc::invalid, {"16 streams"}, [&] {
    queue.submit([&](sycl::handler& h) {
      for (int i = 0; i < 17; ++i) kept.emplace(1, 1, h);
    });
  });
}
