// Hosts by section 3 of the WHATWG URL Standard.
#pragma once

#include "types/value.h"

// Adds the host as a browser writes it. Returns NULL, or else why a browser refuses it. A host is
// `special` under the schemes that browsers know, and is then a domain or an IP address.
const NullReason *browser_host_add(Arena *arena, Buffer *out, Text host, bool special);

// A domain in lower case with its xn-- labels decoded, or NULL bytes if it breaks IDNA's rules.
Text browser_host_to_unicode(Arena *arena, Text domain);

// Whether the last label is a number, which makes a host an IPv4 address and no domain.
bool browser_host_ends_in_number(Text host);

// Whether a domain may hold this byte.
bool browser_host_allows(char byte);

// The eight groups of an IPv6 address, which is given without its brackets.
bool ipv6_parse(Text address, uint16_t groups[8]);
