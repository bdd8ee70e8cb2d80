#!/bin/sh
# Makes the files of this folder again, with OpenSSL 3.5 or newer.
set -eu
cd "$(dirname "$0")"

# request NAME SUBJECT IS_CA OPTION...
request() {
    name=$1 subject=$2 is_ca=$3
    shift 3
    openssl req -x509 -noenc -quiet -keyout "$name.key" -out "$name.crt" -subj "/CN=$subject" \
        -not_before 20200101000000Z -not_after 21200101000000Z \
        -addext "basicConstraints=critical,CA:$is_ca" -provparam ml-dsa.output_formats=seed-only "$@"
}

leaf() {
    name=$1
    shift
    request "$name" localhost FALSE -addext subjectAltName=DNS:localhost "$@"
}

leaf p256 -newkey ec -pkeyopt ec_paramgen_curve:P-256
for set in 44 65 87; do
    leaf "ml-dsa-$set" -newkey "ml-dsa-$set"
done

request root root TRUE -newkey ml-dsa-87
request middle middle TRUE -newkey ml-dsa-65 -CA root.crt -CAkey root.key
leaf chain -newkey ml-dsa-44 -CA middle.crt -CAkey middle.key
cat middle.crt >> chain.crt
leaf mixed-chain -newkey ec -pkeyopt ec_paramgen_curve:P-256 -CA middle.crt -CAkey middle.key
cat middle.crt >> mixed-chain.crt
rm root.key middle.key middle.crt
