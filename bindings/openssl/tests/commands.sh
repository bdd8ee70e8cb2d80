#!/bin/bash
# commands.sh HOST PEER CONFIGURATION TRACE: the openssl command HOST, with the provider, against PEER,
# which is 3.5 or newer and has no help. It writes in the current folder.
set -euo pipefail
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
set -E
host=$1 peer_program=$2 configuration=$3 trace=$4

peer() { OPENSSL_CONF=/dev/null "$peer_program" "$@"; }
aided() { OPENSSL_CONF=$configuration "$host" "$@"; }
ran() { grep -qxF "$1" "$trace" || { echo "our code did not do: $1" >&2 && false; }; }
# ours WORK ARGUMENT...: runs the host, and requires that line in the trace.
ours() { : >"$trace" && aided "${@:2}" && ran "$1"; }
# refused CAUSE ARGUMENT...: the host fails, and says so.
refused() { ! aided "${@:2}" >refusal 2>&1 && { grep -qF "$1" refusal || { cat refusal >&2 && false; }; }; }
is_at_least() { printf '%s\n' "$1" "$("$host" version | cut -d' ' -f2)" | sort -CV; }
seed() { printf '5a%.0s' $(seq "$1"); }

echo message >message
head -c 64 /dev/zero >mu

# files NAME SEED_LENGTH
files() {
    local options=(-algorithm "$1" -pkeyopt "hexseed:$(seed "$2")")
    ours "$1 generate" genpkey "${options[@]}" -out "$1.key"
    peer genpkey "${options[@]}" | cmp - "$1.key"
    peer pkey -in "$1.key" -pubout -out "$1.pub"
    ours "$1 generate" genpkey "${options[@]}" -aes256 -pass pass:secret -out encrypted.key
    grep -q ENCRYPTED encrypted.key
    peer pkey -in encrypted.key -passin pass:secret | cmp - "$1.key"

    # From 3.5, pkey only passes a key between OpenSSL's own decoders and encoders.
    local pkey=(ours "$1 load" pkey)
    if is_at_least 3.5; then pkey=(aided pkey); fi
    for form in seed-only priv-only seed-priv; do
        local family=${1%-*}
        peer pkey -in "$1.key" -provparam "${family,,}.output_formats=$form" -out "$form.key"
        "${pkey[@]}" -in "$form.key" -outform DER | cmp - <(peer pkey -in "$form.key" -outform DER)
        "${pkey[@]}" -in "$form.key" -pubout | cmp - "$1.pub"
    done
    peer pkey -in "$1.key" -aes256 -passout pass:secret -out encrypted.key
    "${pkey[@]}" -in encrypted.key -passin pass:secret | cmp - "$1.key"
    "${pkey[@]}" -pubin -in "$1.pub" | cmp - "$1.pub"
}

for name in ML-KEM-512 ML-KEM-768 ML-KEM-1024; do
    files $name 64
    # Earlier commands cannot encapsulate; api.c does it there.
    is_at_least 3.5 || continue
    options=(pkeyutl -encap -pubin -inkey "$name.pub" -pkeyopt "hexikme:$(seed 32)")
    ours "$name encapsulate" "${options[@]}" -out ciphertext -secret secret
    peer "${options[@]}" -out expected -secret expected-secret
    cmp ciphertext expected
    cmp secret expected-secret
    for key in "$name.key" priv-only.key; do
        ours "$name decapsulate" pkeyutl -decap -inkey "$key" -in ciphertext -secret received
        cmp received secret
    done
    refused "has 8 bytes" pkeyutl -decap -inkey "$name.key" -in message -secret received
done

for name in ML-DSA-44 ML-DSA-65 ML-DSA-87; do
    files $name 32
    for input in "message" "message -pkeyopt context-string:here" "message -pkeyopt message-encoding:0" "mu -pkeyopt mu:1"; do
        read -ra options <<<"-rawin -in $input"
        for key in "$name.key" priv-only.key; do
            ours "$name sign" pkeyutl -sign -inkey "$key" "${options[@]}" -pkeyopt deterministic:1 -out signature
            peer pkeyutl -sign -inkey "$key" "${options[@]}" -pkeyopt deterministic:1 | cmp - signature
        done
        ours "$name verify" pkeyutl -verify -pubin -inkey "$name.pub" "${options[@]}" -sigfile signature >/dev/null
    done
    refused "invalid signature" pkeyutl -verify -pubin -inkey "$name.pub" -rawin -in message -sigfile signature

    options=(req -key "$name.key" -subj /CN=localhost -sigopt deterministic:1 -config /dev/null)
    ours "$name sign" "${options[@]}" -new -out request
    peer "${options[@]}" -new | cmp - request
    ours "$name verify" req -in request -verify -noout 2>&1 | grep "verify OK" >/dev/null
    ours "$name sign" "${options[@]}" -x509 -out "$name.crt"
    peer verify -check_ss_sig -CAfile "$name.crt" "$name.crt" >expected
    ours "$name verify" verify -check_ss_sig -CAfile "$name.crt" "$name.crt" | cmp - expected
    peer x509 -in "$name.crt" -badsig -out forged.crt
    refused "signature failure" verify -check_ss_sig -CAfile forged.crt forged.crt

    # A host may refuse a form of CMS, but what it writes must be valid.
    for attributes in -nosmimecap -noattr; do
        options=(cms -sign -binary -md sha512 -outform DER -in message -signer "$name.crt" -inkey "$name.key")
        if aided "${options[@]}" $attributes -out signed 2>/dev/null; then
            ran "$name sign"
            peer cms -verify -binary -noverify -inform DER -in signed -content message 2>/dev/null | cmp - message
        else
            [ $attributes = -noattr ] || ! is_at_least 3.5
        fi
    done
done

# The host's own configuration still holds.
aided req -x509 -newkey ec -pkeyopt group:P-256 -noenc -subj /CN=root -keyout root.key 2>/dev/null |
    peer x509 -noout -ext basicConstraints | grep CA:TRUE >/dev/null

peer req -x509 -newkey ec -pkeyopt group:P-256 -noenc -subj /CN=localhost -config /dev/null \
    -keyout P-256.key -out P-256.crt 2>/dev/null

# handshake SERVER CLIENT GROUP CERTIFICATE: each side shows the certificate, and checks the other's.
handshake() {
    local both=(-key "$4.key" -cert "$4.crt" -CAfile "$4.crt" -verify_return_error)
    local server_groups=(-groups "$3")
    if [ "${5:-}" = by-default ]; then server_groups=(); fi
    : >"$trace"
    exec {log}< <(OPENSSL_CONF=${settings[$1]} exec timeout 60 "${programs[$1]}" s_server -accept 127.0.0.1:0 \
        -naccept 1 -www -Verify 1 "${server_groups[@]}" "${both[@]}" 2>server.log)
    local word address
    while read -r -u "$log" word address && [ "$word" != ACCEPT ]; do :; done
    echo "GET / HTTP/1.0" | "$2" s_client -connect "$address" -quiet -groups "$3" "${both[@]}" >page 2>client.log
    cat <&"$log" >/dev/null
    exec {log}<&-
    grep -q "200 ok" page || { cat server.log client.log >&2 && false; }
}
declare -A programs=([aided]=$host [peer]=$peer_program) settings=([aided]=$configuration [peer]=/dev/null)

certificates=(P-256)
# TLS takes a provider's signatures from 3.2.
if is_at_least 3.2; then certificates+=(ML-DSA-44 ML-DSA-65 ML-DSA-87); fi
for group in X25519MLKEM768 MLKEM512 MLKEM768 MLKEM1024; do
    name=${group/#MLKEM/ML-KEM-}
    for certificate in "${certificates[@]}"; do
        for roles in "aided peer encapsulate" "peer aided decapsulate"; do
            read -r server client work <<<"$roles"
            handshake "$server" "$client" $group "$certificate"
            ran "$name $work"
            if [ "$certificate" != P-256 ]; then
                ran "$certificate sign"
                ran "$certificate verify"
            fi
        done
    done
done

# The configuration alone brings the hybrid, and from 3.5 keeps the host's preference for it.
offered=X25519MLKEM768:X25519
if is_at_least 3.5; then offered=X25519:X25519MLKEM768; fi
handshake aided peer $offered P-256 by-default
ran "X25519MLKEM768 encapsulate"

# A trace that cannot be opened is reported, and the provider still loads.
{ cat "$configuration" && printf 'trace = missing/trace\n'; } >untraced.cnf
OPENSSL_CONF=untraced.cnf "$host" list -providers >providers 2>complaint
grep -q quincunx providers
grep -q "cannot open the trace missing/trace" complaint
