// Go's crypto/hpke as a command: peer keygen|seal|open KEM KDF AEAD, on files in the current folder.
package main

import (
	"crypto/hpke"
	"os"
	"strconv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func number(i int) uint16 { return uint16(must(strconv.Atoi(os.Args[i]))) }

func main() {
	kem, kdf, aead := must(hpke.NewKEM(number(2))), must(hpke.NewKDF(number(3))), must(hpke.NewAEAD(number(4)))
	read := func(name string) []byte { return must(os.ReadFile(name)) }
	info := []byte("info")
	switch os.Args[1] {
	case "keygen":
		must(os.Stdout.Write(must(must(kem.GenerateKey()).Bytes())))
	case "seal":
		must(os.Stdout.Write(must(hpke.Seal(must(kem.NewPublicKey(read("public"))), kdf, aead, info, read("input")))))
	case "open":
		must(os.Stdout.Write(must(hpke.Open(must(kem.NewPrivateKey(read("seed"))), kdf, aead, info, read("input")))))
	}
}
