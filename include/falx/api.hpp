#pragma once

/// Marks what libfalx exports.
#define FALX_API __attribute__((visibility("default")))
