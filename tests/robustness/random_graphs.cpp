// Threads submit random graphs of commands, and the results must be those of doing them in order.
// Usage: falx-random-graphs FIRST_SEED COUNT
#include <sycl/sycl.hpp>

#include <random>
#include <thread>

namespace {

constexpr std::size_t length = 256;
constexpr int array_count = 3;
constexpr int thread_count = 6;
constexpr int commands_in_a_graph = 150;

using Values = std::vector<unsigned>;
using Buffer = sycl::buffer<unsigned>;

constexpr unsigned mixed(unsigned old, unsigned other, unsigned salt) {
  return 3 * old + other + salt;
}

void mix(unsigned* to, const unsigned* from, unsigned salt) {
  for (std::size_t i = 0; i < length; ++i) to[i] = mixed(to[i], from[i], salt);
}

void require(bool holds, unsigned seed, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "seed %u: %s is wrong\n", seed, what);
  std::_Exit(1);
}

/// What all threads use at once.
struct Common {
  std::vector<sycl::queue> queues{sycl::queue{}, sycl::queue{sycl::property::queue::in_order{}}};
  Buffer counter{1};
  std::atomic<unsigned> expected_count = 0;
};

/// One thread's commands. Each array is there as USM, as a buffer, and as a model of each.
class Graph {
public:
  Graph(Common& common, unsigned seed)
      : common_{common}, seed_{seed}, random_{seed}, queues_{common.queues} {
    queues_.push_back(new_queue());
    for (Array& array : arrays_) {
      array.usm = sycl::malloc_shared<unsigned>(length, queues_[0]);
      std::fill_n(array.usm, length, 1);
      array.buffer = std::make_unique<Buffer>(array.written_back);
    }
  }

  void run() {
    for (unsigned salt = 0; salt < commands_in_a_graph; ++salt) {
      const int target = pick(array_count);
      Array& to = arrays_[target];
      Array& from = arrays_[(target + 1 + pick(array_count - 1)) % array_count];
      sycl::queue& queue = queues_[pick(queues_.size())];
      switch (pick(5)) {
        case 0:
        case 1: use_usm(queue, to, from, salt); break;
        case 2:
        case 3: use_buffers(queue, to, from, salt); break;
        default: disturb(queue, to);
      }
    }
    for (Array& array : arrays_) {
      replace_buffer(array);
      replace_usm(array);
      array.buffer.reset();
      sycl::free(array.usm, queues_[0]);
    }
  }

private:
  struct Array {
    unsigned* usm = nullptr;
    std::vector<sycl::event> users;
    Values usm_model = Values(length, 1);
    Values written_back = Values(length, 2);
    Values buffer_model = written_back;
    std::unique_ptr<Buffer> buffer;
  };

  int pick(std::size_t count) { return static_cast<int>(random_() % count); }

  sycl::queue new_queue() {
    if (pick(2) == 0) return sycl::queue{sycl::property::queue::in_order{}};
    return pick(2) == 0 ? sycl::queue{} : sycl::queue{sycl::property::queue::enable_profiling{}};
  }

  void use_usm(sycl::queue& queue, Array& to, Array& from, unsigned salt) {
    unsigned* target = to.usm;
    const unsigned* source = from.usm;
    const int kind = pick(5);
    const auto kernel = [=](sycl::id<1> i) { target[i] = mixed(target[i], source[i], salt); };
    sycl::event done = queue.submit([&](sycl::handler& h) {
      h.depends_on(to.users);
      h.depends_on(from.users);
      if (kind == 0) return h.copy(source, target, length);
      if (kind == 1) return h.fill(target, salt, length);
      if (kind == 2) return h.host_task([=] { mix(target, source, salt); });
      h.parallel_for(sycl::range{length}, kernel);
    });
    apply(kind, to.usm_model, from.usm_model, salt);
    // These count on the queue's order alone.
    for (int more = queue.is_in_order() ? pick(4) : 0; more > 0; --more) {
      done = queue.parallel_for(sycl::range{length}, kernel);
      mix(to.usm_model.data(), from.usm_model.data(), salt);
    }
    to.users = from.users = {done};
  }

  void use_buffers(sycl::queue& queue, Array& to, Array& from, unsigned salt) {
    const int kind = pick(5);
    queue.submit([&](sycl::handler& h) {
      if (kind == 2) {
        const sycl::accessor target{*to.buffer, h, sycl::read_write_host_task};
        const sycl::accessor source{*from.buffer, h, sycl::read_only_host_task};
        return h.host_task([=] { mix(&target[0], &source[0], salt); });
      }
      const sycl::accessor target{*to.buffer, h};
      const sycl::accessor source{*from.buffer, h, sycl::read_only};
      if (kind == 0) return h.copy(source, target);
      if (kind == 1) return h.fill(target, salt);
      h.parallel_for(sycl::range{length},
                     [=](sycl::id<1> i) { target[i] = mixed(target[i], source[i], salt); });
    });
    apply(kind, to.buffer_model, from.buffer_model, salt);
  }

  static void apply(int kind, Values& to, const Values& from, unsigned salt) {
    if (kind == 0)
      to = from;
    else if (kind == 1)
      to.assign(length, salt);
    else
      mix(to.data(), from.data(), salt);
  }

  /// Waits for something, or destroys it while commands may be using it.
  void disturb(sycl::queue& queue, Array& array) {
    switch (pick(6)) {
      case 0: return queue.wait_and_throw();
      case 1: queues_.back() = new_queue(); return;
      case 2: return replace_buffer(array);
      case 3: return replace_usm(array);
      case 4: {
        const sycl::host_accessor seen{*array.buffer, sycl::read_only};
        return require(std::ranges::equal(seen, array.buffer_model), seed_, "a host accessor");
      }
      default:
        ++common_.expected_count;
        queue.submit([&](sycl::handler& h) {
          const sycl::accessor counter{common_.counter, h};
          h.single_task([=] { ++counter[0]; });
        });
    }
  }

  void replace_buffer(Array& array) const {
    array.buffer.reset();
    require(array.written_back == array.buffer_model, seed_, "a write-back");
    array.buffer = std::make_unique<Buffer>(array.written_back);
  }

  void replace_usm(Array& array) {
    sycl::event::wait_and_throw(std::exchange(array.users, {}));
    require(std::ranges::equal(std::span{array.usm, length}, array.usm_model), seed_, "USM");
    sycl::free(std::exchange(array.usm, sycl::malloc_shared<unsigned>(length, queues_[0])),
               queues_[0]);
    std::ranges::copy(array.usm_model, array.usm);
  }

  Common& common_;
  unsigned seed_;
  std::mt19937 random_;
  std::vector<sycl::queue> queues_;
  std::array<Array, array_count> arrays_;
};

}  // namespace

int main(int, char** argv) try {
  const unsigned first = std::stoul(argv[1]);
  const unsigned count = std::stoul(argv[2]);
  Common common;
  sycl::host_accessor{common.counter}[0] = 0;
  {
    std::vector<std::jthread> threads;
    threads.reserve(thread_count);
    for (int thread = 0; thread < thread_count; ++thread)
      threads.emplace_back([&, thread] {
        for (unsigned seed = first; seed < first + count; ++seed)
          Graph{common, seed * thread_count + thread}.run();
      });
  }
  require(sycl::host_accessor{common.counter}[0] == common.expected_count, first,
          "the common counter");
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
