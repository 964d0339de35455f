// The decimal digits of a number without its sign, to be rounded and laid out by a format.
#pragma once

#include "base/buffer.h"

// The number is 0.DIGITS times 10 to the power of `point`. Zero has no digits, and a point of 0.
typedef struct Digits {
  char bytes[40]; // without zeros at either end
  int count;
  int point;
} Digits;

// Of magnitude * 10^exponent.
Digits digits_of(UInt128 magnitude, int exponent);

// The shortest that read back as a finite double.
Digits digits_shortest(double real);

// Those of Java before 19, which DecimalFormat still uses: at times longer than need be.
Digits digits_legacy(double real);

// Whether keeping `kept` digits would drop exactly half of the last one's worth.
bool digits_tie(const Digits *digits, int64_t kept);

// Rounds to `kept` digits, which may be none or fewer. `tie_up` decides a tie.
void digits_round(Digits *digits, int64_t kept, bool tie_up);

// Digit number `index`, from 0; '0' before and after those that there are.
static inline char digits_at(const Digits *digits, int64_t index) {
  return (char)(index >= 0 && index < digits->count ? digits->bytes[index] : '0');
}

// Adds the digits from `start` up to `end`, with a comma before each `group` of them counted from
// the end, unless that is 0.
void digits_add(Buffer *out, const Digits *digits, int64_t start, int64_t end, int group);
