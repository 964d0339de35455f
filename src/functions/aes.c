// aes_encrypt and aes_decrypt, as Java's default cipher: ECB, with PKCS #5 padding.
#include <nettle/aes.h>
#include <nettle/nettle-meta.h>

#include "functions/function.h"

static const NullReason bad_key = {"the key is not 16, 24 or 32 bytes long",
                                   "derive one from a passphrase: unhex(sha2(phrase, 256))", 1};
static const NullReason partial_block = {"the data is not a whole number of 16-byte blocks",
                                         "decode it first, with unbase64 or unhex"};
static const NullReason bad_padding = {"the key is wrong, or the data is not from aes_encrypt"};

// The key that was used last, expanded.
typedef struct Key {
  const struct nettle_cipher *cipher;
  char bytes[AES256_KEY_SIZE];
  union {
    struct aes128_ctx aes128;
    struct aes192_ctx aes192;
    struct aes256_ctx aes256;
  } schedule;
} Key;

// NULL if no cipher has keys of that length.
static const Key *prepare_key(Expr *call, Text bytes, bool decrypting) {
  static const struct nettle_cipher *const ciphers[] = {&nettle_aes128, &nettle_aes192,
                                                        &nettle_aes256};
  if (!call->state) call->state = ARENA_NEW(call->context->statement, Key);
  Key *key = call->state;
  if (key->cipher && text_equal(bytes, (Text){key->bytes, key->cipher->key_size})) return key;
  for (size_t i = 0; i < COUNT_OF(ciphers); i++) {
    if (ciphers[i]->key_size != bytes.length) continue;
    key->cipher = ciphers[i];
    memcpy(key->bytes, bytes.bytes, bytes.length);
    nettle_set_key_func *set =
        decrypting ? ciphers[i]->set_decrypt_key : ciphers[i]->set_encrypt_key;
    set(&key->schedule, (const uint8_t *)key->bytes);
    return key;
  }
  return NULL;
}

static Value aes_encrypt_value(Expr *call, const Value *arguments) {
  const Key *key = prepare_key(call, value_as_text(arguments[1]), false);
  if (!key) return value_null(&bad_key);
  Text plain = value_as_text(arguments[0]);
  size_t padding = AES_BLOCK_SIZE - plain.length % AES_BLOCK_SIZE;
  size_t length = plain.length + padding;
  if (!call_may_allocate(call, length)) return value_failed();
  uint8_t *out = call_allocate(call, length);
  if (plain.length) memcpy(out, plain.bytes, plain.length);
  memset(out + plain.length, (int)padding, padding);
  key->cipher->encrypt(&key->schedule, length, out, out);
  return value_text((Text){(const char *)out, length});
}

static Value aes_decrypt_value(Expr *call, const Value *arguments) {
  const Key *key = prepare_key(call, value_as_text(arguments[1]), true);
  if (!key) return value_null(&bad_key);
  size_t length = arguments[0].length;
  if (length == 0) return arguments[0];
  if (length % AES_BLOCK_SIZE) return value_null(&partial_block);
  uint8_t *out = call_allocate(call, length);
  key->cipher->decrypt(&key->schedule, length, out, (const uint8_t *)arguments[0].bytes);
  size_t padding = out[length - 1];
  if (padding == 0 || padding > AES_BLOCK_SIZE) return value_null(&bad_padding);
  for (size_t at = length - padding; at < length; at++)
    if (out[at] != padding) return value_null(&bad_padding);
  return value_text((Text){(const char *)out, length - padding});
}

static const Function functions[] = {
    {.name = "aes_encrypt",
     .least = 2,
     .most = 2,
     .parameters = {{KINDS_BYTES}},
     .result = TYPE_BINARY,
     .kernel = aes_encrypt_value,
     .raw_bytes = true},
    {.name = "aes_decrypt",
     .least = 2,
     .most = 2,
     .parameters = {{KIND(TYPE_BINARY)}, {KINDS_BYTES}},
     .result = TYPE_BINARY,
     .kernel = aes_decrypt_value,
     .raw_bytes = true},
};

const Family aes_family = {functions, COUNT_OF(functions)};
