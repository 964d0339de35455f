// Checksums and cryptographic digests: crc32, md5, sha1 and sha2.
#include <isa-l/crc.h>
#include <nettle/base16.h>
#include <nettle/md5.h>
#include <nettle/nettle-meta.h>
#include <nettle/sha1.h>
#include <nettle/sha2.h>

#include "functions/function.h"

static Value crc32(Expr *call, const Value *arguments) {
  return value_integer(
      crc32_gzip_refl(0, (const unsigned char *)arguments[0].bytes, arguments[0].length));
}

static Value digest_in_hex(Expr *call, const struct nettle_hash *hash, Value value) {
  union {
    struct md5_ctx md5;
    struct sha1_ctx sha1;
    struct sha256_ctx sha256;
    struct sha512_ctx sha512;
  } state;
  uint8_t digest[SHA512_DIGEST_SIZE];
  hash->init(&state);
  if (value.length) hash->update(&state, value.length, (const uint8_t *)value.bytes);
  hash->digest(&state, hash->digest_size, digest);
  size_t size = BASE16_ENCODE_LENGTH(hash->digest_size);
  char *digits = call_allocate(call, size);
  base16_encode_update(digits, hash->digest_size, digest);
  return value_text((Text){digits, size});
}

static Value md5(Expr *call, const Value *arguments) {
  return digest_in_hex(call, &nettle_md5, arguments[0]);
}

static Value sha1(Expr *call, const Value *arguments) {
  return digest_in_hex(call, &nettle_sha1, arguments[0]);
}

static Value sha2(Expr *call, const Value *arguments) {
  static const NullReason bad_length = {"no digest has this many bits", "use 224, 256, 384 or 512",
                                        1};
  switch (arguments[1].integer) {
  case 1: return sha1(call, arguments); // Hive asks Java for "SHA-" and the number
  case 224: return digest_in_hex(call, &nettle_sha224, arguments[0]);
  case 0:
  case 256: return digest_in_hex(call, &nettle_sha256, arguments[0]);
  case 384: return digest_in_hex(call, &nettle_sha384, arguments[0]);
  case 512: return digest_in_hex(call, &nettle_sha512, arguments[0]);
  default: return value_null(&bad_length);
  }
}

static bool bind_sha2(Expr *call) {
  return call_constant(call, 1) ||
         call_refuse(call, ERROR_ARGUMENT_TYPE, "the number of bits must be a constant");
}

#define OF_BYTES(result)                                                                           \
  .overloads = OVERLOADS({{TYPE_STRING}, result}, {{TYPE_BINARY}, result}), .raw_bytes = true

static const Function functions[] = {
    {.name = "crc32", OF_BYTES(TYPE_BIGINT), .kernel = crc32},
    {.name = "md5", OF_BYTES(TYPE_STRING), .kernel = md5},
    {.name = "sha1", .synonyms = {"sha"}, OF_BYTES(TYPE_STRING), .kernel = sha1},
    {.name = "sha2",
     .least = 2,
     .most = 2,
     .parameters = {{KINDS_BYTES}, {KINDS_UP_TO_INT}},
     .result = TYPE_STRING,
     .kernel = sha2,
     .bind = bind_sha2,
     .raw_bytes = true},
};

const Family digests_family = {functions, COUNT_OF(functions)};
