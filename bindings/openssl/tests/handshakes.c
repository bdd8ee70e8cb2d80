/* handshakes COUNT CERTIFICATE KEY: malformed shares, and then COUNT handshakes in memory on four threads. */

#include "check.h"

#include <malloc.h>
#include <openssl/ssl.h>
#include <pthread.h>

#define THREADS 4
#define RECORD_ROOM 32768

static SSL_CTX *servers, *clients;
static const char *const GROUPS[] = {"X25519MLKEM768", "MLKEM512", "MLKEM768", "MLKEM1024"};

static SSL *connection(SSL_CTX *context, const char *group) {
    SSL *side = SSL_new(context);
    CHECK(side && SSL_set1_groups_list(side, group) == 1);
    SSL_set_bio(side, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    (context == servers ? SSL_set_accept_state : SSL_set_connect_state)(side);
    return side;
}

/* Lets a side work, and takes what it sends. */
static int flight(SSL *side, unsigned char *bytes) {
    SSL_do_handshake(side);
    int len = BIO_read(SSL_get_wbio(side), bytes, RECORD_ROOM);
    return len > 0 ? len : 0;
}

static void handshake(const char *group) {
    SSL *sides[] = {connection(clients, group), connection(servers, group)};
    unsigned char bytes[RECORD_ROOM];
    for (int turn = 0; turn < 4; turn++) {
        BIO_write(SSL_get_rbio(sides[1 - turn % 2]), bytes, flight(sides[turn % 2], bytes));
    }
    EVP_PKEY *share = NULL;
    CHECK(SSL_is_init_finished(sides[0]) && SSL_is_init_finished(sides[1]));
    CHECK(SSL_get_peer_tmp_key(sides[1], &share) == 1 && is_ours(share));
    EVP_PKEY_free(share);
    SSL_free(sides[0]);
    SSL_free(sides[1]);
}

static void *work(void *count) {
    for (long i = 0; i < *(long *)count; i++) handshake(GROUPS[i % COUNT(GROUPS)]);
    return NULL;
}

static void on_threads(long total) {
    long each = total / THREADS;
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) CHECK(pthread_create(&threads[i], NULL, work, &each) == 0);
    for (int i = 0; i < THREADS; i++) CHECK(pthread_join(threads[i], NULL) == 0);
}

/* The X25519MLKEM768 share of that length, which follows the group's number. */
static unsigned char *find_share(unsigned char *bytes, int len, int share_len) {
    unsigned char header[] = {0x11, 0xec, share_len >> 8, share_len & 0xff};
    int i = 0;
    while (i + 4 + share_len <= len && memcmp(bytes + i, header, 4) != 0) i++;
    CHECK(i + 4 + share_len <= len);
    return bytes + i + 4;
}

typedef enum { COEFFICIENT, CLIENTS_POINT, LENGTH, SERVERS_POINT } Fault;

/* The alert that answers a share with this fault. */
static int alert_for(Fault fault) {
    SSL *client = connection(clients, GROUPS[0]), *server = connection(servers, "X25519MLKEM768:MLKEM768");
    unsigned char bytes[RECORD_ROOM];
    int len = flight(client, bytes);
    unsigned char *share = find_share(bytes, len, 1216);
    if (fault == COEFFICIENT) memset(share, 0xff, 3);
    if (fault == CLIENTS_POINT) memset(share + 1184, 0, 32);
    /* The hello then calls the hybrid's share one of MLKEM768, wherever it names the group. */
    for (unsigned char *place = bytes + 76; fault == LENGTH && place < share - 3; place++) {
        if (place[0] == 0x11 && place[1] == 0xec) place[0] = 0x02, place[1] = 0x01;
    }
    BIO_write(SSL_get_rbio(server), bytes, len);
    len = flight(server, bytes);
    if (fault == SERVERS_POINT) {
        memset(find_share(bytes, len, 1120) + 1088, 0, 32);
        BIO_write(SSL_get_rbio(client), bytes, len);
        len = flight(client, bytes);
    }
    /* A record of type 21, whose level is fatal. */
    CHECK(len >= 7 && bytes[len - 7] == 21 && bytes[len - 2] == 2);
    SSL_free(client);
    SSL_free(server);
    return bytes[len - 1];
}

static void check_malformed_shares(void) {
    CHECK(alert_for(COEFFICIENT) == SSL_AD_ILLEGAL_PARAMETER && failed_with("3329"));
    CHECK(alert_for(LENGTH) == SSL_AD_ILLEGAL_PARAMETER && failed_with("expected 1184"));
    /* The host picks the alert for a failed operation, and its versions differ. */
    for (Fault fault = CLIENTS_POINT; fault <= SERVERS_POINT; fault += SERVERS_POINT - CLIENTS_POINT) {
        int alert = alert_for(fault);
        CHECK((alert == SSL_AD_ILLEGAL_PARAMETER || alert == SSL_AD_INTERNAL_ERROR) && failed_with("all-zero secret"));
    }
}

int main(int count, char **arguments) {
    CHECK(count == 4);
    servers = SSL_CTX_new(TLS_server_method());
    clients = SSL_CTX_new(TLS_client_method());
    CHECK(SSL_CTX_use_certificate_file(servers, arguments[2], SSL_FILETYPE_PEM) == 1);
    CHECK(SSL_CTX_use_PrivateKey_file(servers, arguments[3], SSL_FILETYPE_PEM) == 1);
    CHECK(SSL_CTX_load_verify_file(clients, arguments[2]) == 1);
    SSL_CTX_set_verify(clients, SSL_VERIFY_PEER, NULL);
    SSL_CTX_set_session_cache_mode(servers, SSL_SESS_CACHE_OFF);
    check_malformed_shares();

    /* Under the sanitizer these counts are zero, and it looks for leaks itself. */
    on_threads(100);
    size_t before = mallinfo2().uordblks;
    on_threads(atol(arguments[1]));
    CHECK(mallinfo2().uordblks <= before + (64 << 10));
    SSL_CTX_free(servers);
    SSL_CTX_free(clients);
    return 0;
}
