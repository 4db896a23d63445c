#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace falx {

/// The specialization constants that have been set. Copies share the values, which never change.
class SpecializationValues {
public:
  bool empty() const { return values_.empty(); }
  void clear() { values_.clear(); }

  void set(const void* id, const void* value, std::size_t size, std::size_t alignment);
  /// Takes over those that are not set here.
  void complete_from(const SpecializationValues& other);

  /// The default value if none is set.
  const void* find(const void* id) const;

private:
  struct Value {
    const void* id;
    std::shared_ptr<const void> bytes;
  };

  std::vector<Value> values_;
};

}  // namespace falx
