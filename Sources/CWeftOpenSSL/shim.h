#pragma once

#include <openssl/crypto.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/params.h>
#include <openssl/pem.h>
#include <openssl/rand.h>
#include <openssl/sha.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

// These settings are macros, which Swift cannot import.
static inline int weft_configure_tls(SSL_CTX *context) {
  SSL_CTX_set_options(context, SSL_OP_NO_COMPRESSION | SSL_OP_NO_RENEGOTIATION);
  // An idle connection gives its record buffers back.
  SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
  // Sessions resume by ticket, so the server keeps nothing for them.
  SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
  return SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION) &&
         SSL_CTX_set_cipher_list(context, "ECDHE+AESGCM:ECDHE+CHACHA20");
}

// Has a client accept only a trusted certificate for `host`, which is a name or an IP address.
static inline int weft_expect_server(SSL *ssl, const char *host) {
  SSL_set_verify(ssl, SSL_VERIFY_PEER, NULL);
  return SSL_set_min_proto_version(ssl, TLS1_2_VERSION) &&
         (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(ssl), host) ||
          (SSL_set1_host(ssl, host) && SSL_set_tlsext_host_name(ssl, host)));
}

static inline void weft_bio_wait_for_input(BIO *bio) { BIO_set_retry_read(bio); }
static inline void weft_bio_stop_waiting(BIO *bio) { BIO_clear_retry_flags(bio); }

static inline EVP_MAC_CTX *weft_new_hmac_sha256(void) {
  EVP_MAC *hmac = EVP_MAC_fetch(NULL, "HMAC", NULL);
  EVP_MAC_CTX *context = hmac ? EVP_MAC_CTX_new(hmac) : NULL;
  OSSL_PARAM digest[] = {OSSL_PARAM_utf8_string("digest", "SHA256", 6), OSSL_PARAM_END};
  return context && EVP_MAC_init(context, (const unsigned char *)"", 0, digest) ? context : NULL;
}
