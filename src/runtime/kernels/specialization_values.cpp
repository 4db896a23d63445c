#include "runtime/kernels/specialization_values.hpp"

#include <falx/builtins.hpp>

#include <algorithm>
#include <cstring>

namespace falx {

void SpecializationValues::set(const void* id, const void* value, std::size_t size,
                               std::size_t alignment) {
  const std::align_val_t aligned{alignment};
  const std::shared_ptr<void> bytes(operator new(size, aligned),
                                    [aligned](void* freed) { operator delete(freed, aligned); });
  std::memcpy(bytes.get(), value, size);
  std::erase_if(values_, [id](const Value& old) { return old.id == id; });
  values_.push_back({id, bytes});
}

void SpecializationValues::complete_from(const SpecializationValues& other) {
  for (const Value& value : other.values_) {
    if (!std::ranges::contains(values_, value.id, &Value::id)) values_.push_back(value);
  }
}

const void* SpecializationValues::find(const void* id) const {
  const auto found = std::ranges::find(values_, id, &Value::id);
  return found != values_.end() ? found->bytes.get() : id;
}

}  // namespace falx

const void* __falx_specialization_constant(const falx::SpecializationValues* values, const void* id,
                                           std::size_t, std::size_t) noexcept {
  return values->find(id);
}
