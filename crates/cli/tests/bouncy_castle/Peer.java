import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.bouncycastle.crypto.AsymmetricCipherKeyPair;
import org.bouncycastle.crypto.KeyGenerationParameters;
import org.bouncycastle.crypto.SecretWithEncapsulation;
import org.bouncycastle.pqc.crypto.falcon.*;
import org.bouncycastle.pqc.crypto.newhope.NHAgreement;
import org.bouncycastle.pqc.crypto.newhope.NHExchangePairGenerator;
import org.bouncycastle.pqc.crypto.newhope.NHKeyPairGenerator;
import org.bouncycastle.pqc.crypto.newhope.NHPublicKeyParameters;
import org.bouncycastle.pqc.crypto.ntruprime.*;
import org.bouncycastle.pqc.crypto.util.PrivateKeyInfoFactory;
import org.bouncycastle.pqc.crypto.util.PublicKeyFactory;
import org.bouncycastle.pqc.crypto.util.SubjectPublicKeyInfoFactory;

/** Answers each line "COMMAND HEX..." with a line "HEX...". A scheme adds its commands to answer. */
public class Peer {
    private static final HexFormat HEX = HexFormat.of();
    private final SecureRandom random = new SecureRandom();
    private AsymmetricCipherKeyPair newHopeServer;

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        var peer = new Peer();
        var input = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = input.readLine()) != null; ) {
            String[] words = line.split(" ", -1);
            var strings = Arrays.stream(words).skip(1).map(HEX::parseHex).toList();
            var answer = peer.answer(words[0], strings).stream().map(HEX::formatHex);
            System.out.println(answer.collect(Collectors.joining(" ")));
        }
    }

    private List<byte[]> answer(String command, List<byte[]> strings) throws IOException, ReflectiveOperationException {
        return switch (command) {
            case "falcon-generate" -> falconGenerate(set(FalconParameters.class, strings));
            case "falcon-sign" -> falconSign(set(FalconParameters.class, strings), strings.get(1), strings.get(2), strings.get(3));
            case "falcon-verify" -> falconVerify(strings.get(0), strings.get(1), strings.get(2));
            case "newhope-offer" -> newHopeOffer();
            case "newhope-respond" -> newHopeRespond(strings.get(0));
            case "newhope-finish" -> newHopeFinish(strings.get(0));
            case "sntrup-generate" -> sntrupGenerate(sntrup(strings));
            case "sntrup-encapsulate" -> sntrupEncapsulate(sntrup(strings), strings.get(1));
            case "sntrup-decapsulate" -> sntrupDecapsulate(sntrup(strings), strings.get(1), strings.get(2));
            case "ntrulpr-generate" -> ntrulprGenerate(ntrulpr(strings));
            case "ntrulpr-encapsulate" -> ntrulprEncapsulate(ntrulpr(strings), strings.get(1));
            case "ntrulpr-decapsulate" -> ntrulprDecapsulate(ntrulpr(strings), strings.get(1), strings.get(2));
            default -> throw new IllegalArgumentException("unknown command " + command);
        };
    }

    /** Both keys as DER. */
    private List<byte[]> falconGenerate(FalconParameters set) throws IOException {
        var generator = new FalconKeyPairGenerator();
        generator.init(new FalconKeyGenerationParameters(random, set));
        var pair = generator.generateKeyPair();
        return List.of(
                SubjectPublicKeyInfoFactory.createSubjectPublicKeyInfo(pair.getPublic()).getEncoded(),
                PrivateKeyInfoFactory.createPrivateKeyInfo(pair.getPrivate()).getEncoded());
    }

    /** Takes raw keys, whose header bytes BouncyCastle leaves out. */
    private List<byte[]> falconSign(FalconParameters set, byte[] privateKey, byte[] publicKey, byte[] message) {
        int n = 1 << set.getLogN();
        int small = (privateKey.length - 1 - n) / 2;
        var parts = split(privateKey, 1, small, small, n);
        var h = Arrays.copyOfRange(publicKey, 1, publicKey.length);
        var signer = new FalconSigner();
        signer.init(true, new FalconPrivateKeyParameters(set, parts[1], parts[2], parts[3], h));
        return List.of(signer.generateSignature(message));
    }

    private List<byte[]> falconVerify(byte[] publicDer, byte[] message, byte[] signature) throws IOException {
        var verifier = new FalconSigner();
        verifier.init(false, PublicKeyFactory.createKey(publicDer));
        return List.of(new byte[] {(byte) (verifier.verifySignature(message, signature) ? 1 : 0)});
    }

    private List<byte[]> newHopeOffer() {
        var generator = new NHKeyPairGenerator();
        generator.init(new KeyGenerationParameters(random, 1024));
        newHopeServer = generator.generateKeyPair();
        return List.of(((NHPublicKeyParameters) newHopeServer.getPublic()).getPubData());
    }

    private List<byte[]> newHopeRespond(byte[] offer) {
        var pair = new NHExchangePairGenerator(random).generateExchange(new NHPublicKeyParameters(offer));
        return List.of(((NHPublicKeyParameters) pair.getPublicKey()).getPubData(), pair.getSharedValue());
    }

    private List<byte[]> newHopeFinish(byte[] reply) {
        var agreement = new NHAgreement();
        agreement.init(newHopeServer.getPrivate());
        return List.of(agreement.calculateAgreement(new NHPublicKeyParameters(reply)));
    }

    /** The first string of a Falcon or NTRU Prime command names its parameter set. */
    private static <T> T set(Class<T> type, List<byte[]> strings) throws ReflectiveOperationException {
        return type.cast(type.getField(new String(strings.get(0))).get(null));
    }

    private static SNTRUPrimeParameters sntrup(List<byte[]> strings) throws ReflectiveOperationException {
        return set(SNTRUPrimeParameters.class, strings);
    }

    private static NTRULPRimeParameters ntrulpr(List<byte[]> strings) throws ReflectiveOperationException {
        return set(NTRULPRimeParameters.class, strings);
    }

    private static byte[][] split(byte[] bytes, int... lengths) {
        var rest = ByteBuffer.wrap(bytes);
        var parts = new byte[lengths.length][];
        for (int i = 0; i < lengths.length; i++) {
            parts[i] = new byte[lengths[i]];
            rest.get(parts[i]);
        }
        return parts;
    }

    private static List<byte[]> sent(SecretWithEncapsulation sent) {
        return List.of(sent.getEncapsulation(), sent.getSecret());
    }

    private List<byte[]> sntrupGenerate(SNTRUPrimeParameters set) {
        var generator = new SNTRUPrimeKeyPairGenerator();
        generator.init(new SNTRUPrimeKeyGenerationParameters(random, set));
        var pair = generator.generateKeyPair();
        return List.of(
                ((SNTRUPrimePublicKeyParameters) pair.getPublic()).getEncoded(),
                ((SNTRUPrimePrivateKeyParameters) pair.getPrivate()).getEncoded());
    }

    private List<byte[]> sntrupEncapsulate(SNTRUPrimeParameters set, byte[] publicKey) {
        var key = new SNTRUPrimePublicKeyParameters(set, publicKey);
        return sent(new SNTRUPrimeKEMGenerator(random).generateEncapsulated(key));
    }

    private List<byte[]> sntrupDecapsulate(SNTRUPrimeParameters set, byte[] privateKey, byte[] ciphertext) {
        int small = (set.getP() + 3) / 4;
        var parts = split(privateKey, small, small, set.getPublicKeyBytes(), small, 32);
        var key = new SNTRUPrimePrivateKeyParameters(set, parts[0], parts[1], parts[2], parts[3], parts[4]);
        return List.of(new SNTRUPrimeKEMExtractor(key).extractSecret(ciphertext));
    }

    private List<byte[]> ntrulprGenerate(NTRULPRimeParameters set) {
        var generator = new NTRULPRimeKeyPairGenerator();
        generator.init(new NTRULPRimeKeyGenerationParameters(random, set));
        var pair = generator.generateKeyPair();
        return List.of(
                ((NTRULPRimePublicKeyParameters) pair.getPublic()).getEncoded(),
                ((NTRULPRimePrivateKeyParameters) pair.getPrivate()).getEncoded());
    }

    private List<byte[]> ntrulprEncapsulate(NTRULPRimeParameters set, byte[] publicKey) {
        var key = new NTRULPRimePublicKeyParameters(set, publicKey);
        return sent(new NTRULPRimeKEMGenerator(random).generateEncapsulated(key));
    }

    private List<byte[]> ntrulprDecapsulate(NTRULPRimeParameters set, byte[] privateKey, byte[] ciphertext) {
        var parts = split(privateKey, (set.getP() + 3) / 4, set.getPublicKeyBytes(), 32, 32);
        var key = new NTRULPRimePrivateKeyParameters(set, parts[0], parts[1], parts[2], parts[3]);
        return List.of(new NTRULPRimeKEMExtractor(key).extractSecret(ciphertext));
    }
}
