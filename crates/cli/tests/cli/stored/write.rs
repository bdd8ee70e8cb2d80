//! Writes the stored files that are missing. The command writes all that it can.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::process::Command;

use quincunx::keyfile::{PrivateForm, PrivateKey};
use quincunx::trapdoor::{Noise, Options, Parameters};
use quincunx::{Algorithm, Matrix, NtruTrapdoor, Poly, Ring, Rng, Trapdoor};

use super::encryption::{Hpke, KEY_FORMS, long_message};
use super::{CONTEXT, ENCRYPTION, IDENTITY, MODULES, NTRU, RINGS, TRAPDOORS, ring, root};
use crate::support::stdout_of;

#[test]
#[ignore = "it adds to the stored files"]
fn what_is_missing() {
    Algorithm::ALL.iter().copied().for_each(write_algorithm);
    write_encryption();

    let mut rng = Rng::from_system().unwrap();
    for (name, degree, modulus) in RINGS {
        let element = ring(degree, modulus).uniform(&mut rng);
        let square = (&element * &element).unwrap();
        let files = [
            ("element", element.to_bytes()),
            ("square", square.to_bytes()),
        ];
        NewFiles::in_folder(name).write_together(&files);
    }

    let wide = Parameters::new(1024).with_noise(Noise::Gaussian { sigma: 4000.0 });
    let settings = [
        (Ring::new(16, 134_215_681), Parameters::new(2)),
        (Ring::from_primes(16, &[12289, 40961]), Parameters::new(16)),
        (Ok(ring(16, RINGS[2].2)), wide),
    ];
    for (name, (ring, parameters)) in TRAPDOORS.into_iter().zip(settings) {
        let trapdoor = Trapdoor::generate(&ring.unwrap(), &parameters, &mut rng).unwrap();
        let target = trapdoor.ring().uniform(&mut rng);
        let preimage = trapdoor.preimage(&target, &mut rng).unwrap();
        NewFiles::in_folder(name).write_together(&[
            ("trapdoor", trapdoor.to_bytes().to_vec()),
            ("public-row", trapdoor.public_row().to_bytes()),
            ("target", target.to_bytes()),
            (
                "preimage",
                preimage.iter().flat_map(Poly::to_bytes).collect(),
            ),
        ]);
    }
    write_later_trapdoors(&mut rng);
}

fn write_encryption() {
    let folder = NewFiles::in_folder(ENCRYPTION);
    for (algorithm, form) in KEY_FORMS {
        for half in ["private", "public"] {
            folder.run(&format!(
                "convert ../{algorithm}/{half}.pem --to {form} -o {algorithm}-{half}.{form}"
            ));
        }
    }
    folder.run("encrypt -r x-wing-public.age --armor ../message -o armored");
    let read = |name| fs::read(root().join(name)).unwrap();
    let key = PrivateKey::parse(&read("x-wing/private.pem")).unwrap();
    let (key, mut long) = (key.public_key().try_into().unwrap(), Vec::new());
    quincunx_age::encrypt(
        &[key],
        std::io::Cursor::new(long_message()),
        &mut long,
        false,
    )
    .unwrap();
    let short = Hpke::seal(key, CONTEXT.as_bytes(), b"", &read("message")).unwrap();
    folder.write_together(&[("two-chunks", long), ("hpke", short)]);
}

fn write_later_trapdoors(rng: &mut Rng) {
    let generate = |n: usize, rank: usize, rng: &mut Rng| {
        let parameters = Parameters::new(128).with_rank(rank);
        Trapdoor::generate(&Ring::new(n, (1 << 35) - 31).unwrap(), &parameters, rng).unwrap()
    };
    let parent = generate(4, 1, rng);
    let b = Matrix::sample(parent.ring(), 5, quincunx::ring::Distribution::Uniform, rng).unwrap();
    let trapdoors = [
        generate(1, 3, rng),
        parent.delegate(&b, &Options::new(), rng).unwrap(),
    ];
    for (name, trapdoor) in MODULES.into_iter().zip(trapdoors) {
        NewFiles::in_folder(name).write_together(&[
            ("trapdoor", trapdoor.to_bytes().to_vec()),
            ("public-row", trapdoor.public_row().to_bytes()),
        ]);
    }
    let ntru = NtruTrapdoor::generate(&Ring::new(512, 12289).unwrap(), rng).unwrap();
    NewFiles::in_folder(NTRU).write_together(&[
        ("trapdoor", ntru.to_bytes().to_vec()),
        ("h", ntru.public().to_bytes()),
    ]);
}

fn write_algorithm(algorithm: Algorithm) {
    let folder = NewFiles::in_folder(algorithm.name());
    folder.run(&format!("keygen {algorithm} -o private.pem"));
    folder.run("convert private.pem --to raw -o private.raw");
    folder.run("pubkey private.pem -o public.pem");
    folder.run("convert public.pem --to raw -o public.raw");

    let key = PrivateKey::parse(&fs::read(folder.0.join("private.pem")).unwrap()).unwrap();
    for form in [PrivateForm::Seed, PrivateForm::Expanded, PrivateForm::Both] {
        if key.to_der(form).is_ok() {
            folder.run(&format!(
                "convert private.pem --to {form} --der -o private-{form}.der"
            ));
            folder.run("convert public.pem --der -o public.der");
        }
    }

    // Encryption does not depend on the algorithm, but only on whether it has an OID.
    let encrypt = "convert private.pem --new-passphrase-file ../passphrase";
    if [Algorithm::MlDsa65, Algorithm::Sntrup761].contains(&algorithm) {
        folder.run(&format!("{encrypt} -o private-encrypted.pem"));
    } else if algorithm == Algorithm::MlKem768 {
        folder.run(&format!("{encrypt} --der -o private-encrypted.der"));
    }

    let sign = "sign private.pem ../message";
    if algorithm == Algorithm::Ibe2048 {
        folder.run(&format!("ibe extract private.pem {IDENTITY} -o user.pem"));
        folder.run("convert user.pem --to raw -o user.raw");
        folder.run(&format!(
            "ibe encap public.pem {IDENTITY} -c ciphertext -o secret"
        ));
    } else if algorithm.ciphertext_len().is_some() {
        folder.run("encap public.pem -c ciphertext -o secret");
    } else {
        folder.run(&format!("{sign} -o signature"));
        folder.run(&match algorithm {
            Algorithm::Falcon512 | Algorithm::Falcon1024 => {
                format!("{sign} --format padded -o signature-padded")
            }
            _ => format!("{sign} --context {CONTEXT} -o signature-context"),
        });
    }
}

/// A folder in which no file is replaced.
struct NewFiles(PathBuf);

impl NewFiles {
    fn in_folder(name: &str) -> Self {
        let path = root().join(name);
        fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    /// Files that are made together must be all there, or all missing.
    fn lacks(&self, names: &[&str]) -> bool {
        let found = names
            .iter()
            .filter(|name| self.0.join(name).exists())
            .count();
        assert!(
            found == 0 || found == names.len(),
            "{:?} has only some of {names:?}",
            self.0
        );
        found == 0
    }

    fn run(&self, line: &str) {
        let args: Vec<&str> = line.split(' ').collect();
        let outputs = args
            .windows(2)
            .filter(|pair| ["-c", "-o"].contains(&pair[0]));
        if self.lacks(&Vec::from_iter(outputs.map(|pair| pair[1]))) {
            let mut command = Command::new(env!("CARGO_BIN_EXE_quincunx"));
            stdout_of(command.args(args).current_dir(&self.0));
        }
    }

    fn write_together(&self, files: &[(&str, Vec<u8>)]) {
        if self.lacks(&Vec::from_iter(files.iter().map(|(name, _)| *name))) {
            for (name, bytes) in files {
                let mut file = File::create_new(self.0.join(name)).unwrap();
                file.write_all(bytes).unwrap();
            }
        }
    }
}
