// The header from C++, on many threads, beside C++'s own exceptions.

#include <quincunx.h>

#include <array>
#include <future>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using Bytes = std::vector<uint8_t>;

void require(bool holds, const char *expectation) {
    if (!holds) throw std::logic_error(expectation);
}

void ok(quincunx_status status) {
    if (status != QUINCUNX_OK) throw std::runtime_error(quincunx_last_error());
}

Bytes buffer(quincunx_algorithm algorithm, quincunx_part part) {
    size_t len = 0;
    ok(quincunx_length(algorithm, part, &len));
    return Bytes(len);
}

struct Keys {
    Bytes pk, sk;

    explicit Keys(quincunx_algorithm algorithm)
        : pk(buffer(algorithm, QUINCUNX_PUBLIC_KEY)), sk(buffer(algorithm, QUINCUNX_PRIVATE_KEY)) {
        ok(quincunx_generate(algorithm, pk.data(), pk.size(), sk.data(), sk.size()));
    }
};

void exchange(const Keys &keys) {
    Bytes ct = buffer(QUINCUNX_X_WING, QUINCUNX_CIPHERTEXT);
    std::array<uint8_t, QUINCUNX_SHARED_SECRET_LEN> sent{}, got{{1}};
    ok(quincunx_encapsulate(QUINCUNX_X_WING, keys.pk.data(), keys.pk.size(), ct.data(), ct.size(),
                            sent.data(), sent.size()));
    ok(quincunx_decapsulate(QUINCUNX_X_WING, keys.sk.data(), keys.sk.size(), ct.data(), ct.size(),
                            got.data(), got.size()));
    require(sent == got, "the secrets agree");
}

void sign(const Keys &keys, const Bytes &message) {
    Bytes signature(QUINCUNX_ML_DSA_87_SIGNATURE_LEN + 100);
    size_t len = 0;
    ok(quincunx_sign(QUINCUNX_ML_DSA_87, keys.sk.data(), keys.sk.size(), message.data(),
                     message.size(), nullptr, 0, signature.data(), signature.size(), &len));
    require(len == QUINCUNX_ML_DSA_87_SIGNATURE_LEN, "a longer buffer is not filled");
    ok(quincunx_verify(QUINCUNX_ML_DSA_87, keys.pk.data(), keys.pk.size(), message.data(),
                       message.size(), nullptr, 0, signature.data(), len));
}

using Handle = std::unique_ptr<quincunx_key, decltype(&quincunx_key_free)>;

Handle generate(quincunx_algorithm algorithm) {
    quincunx_key *key;
    ok(quincunx_key_generate(&key, algorithm));
    return Handle(key, quincunx_key_free);
}

// The threads also race for a private key's public half, which is made at its first use.
void share(const quincunx_key *kem, const quincunx_key *signer, const Bytes &message) {
    Bytes ct(QUINCUNX_ML_KEM_768_CIPHERTEXT_LEN), signature(QUINCUNX_ML_DSA_65_SIGNATURE_LEN);
    std::array<uint8_t, QUINCUNX_SHARED_SECRET_LEN> sent{}, got{{1}};
    for (int round = 0; round < 50; round++) {
        size_t len = 0;
        ok(quincunx_key_encapsulate(kem, ct.data(), ct.size(), sent.data(), sent.size()));
        ok(quincunx_key_decapsulate(kem, ct.data(), ct.size(), got.data(), got.size()));
        require(sent == got, "a shared handle's secrets agree");
        ok(quincunx_key_sign(signer, message.data(), message.size(), nullptr, 0, signature.data(),
                             signature.size(), &len));
        ok(quincunx_key_verify(signer, message.data(), message.size(), nullptr, 0,
                               signature.data(), len));
    }
}

std::string cause_of_failure(quincunx_algorithm unknown) {
    try {
        Keys keys(unknown);
    } catch (const std::runtime_error &error) {
        return error.what();
    }
    throw std::logic_error("an unknown algorithm is refused");
}

}  // namespace

int main() {
    const Keys kem(QUINCUNX_X_WING), signer(QUINCUNX_ML_DSA_87);
    const Handle shared_kem = generate(QUINCUNX_ML_KEM_768);
    const Handle shared_signer = generate(QUINCUNX_ML_DSA_65);
    std::vector<std::future<void>> threads;
    for (uint32_t i = 0; i < 8; i++) {
        threads.push_back(std::async(std::launch::async, [&, i] {
            share(shared_kem.get(), shared_signer.get(), Bytes(i));
            exchange(kem);
            sign(signer, Bytes(i * 1000));
            require(cause_of_failure(1000 + i).find(std::to_string(1000 + i)) != std::string::npos,
                    "a thread reads its own error");
        }));
    }
    for (auto &thread : threads) thread.get();
    require(*quincunx_last_error() == '\0', "no other thread's error shows here");
    std::cout << "C++: " << threads.size() << " threads pass\n";
}
