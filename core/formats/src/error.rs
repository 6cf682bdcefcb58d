macro_rules! errors {
    ($($name:ident)*) => {
        /// The curve library's errors of the same names have the messages.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Error {
            $($name,)*
        }

        /// Turns an [`Error`] into the variant of that name in another enum.
        #[macro_export]
        macro_rules! convert_error {
            ($error:expr, $target:ident) => {
                match $error {
                    $($crate::Error::$name => $target::$name,)*
                }
            };
        }
    };
}

errors! {
    KeyFileTooLarge KeyFileTooManyEntries KeyFileNoKey KeyFileTruncated KeyFileMalformed KeyFileOtherAlgorithm
    KeyFileJson KeyFileUrl KeyFileXml KeyFileXmlKeyValue KeyFileDashes KeyFileBase64Url KeyFileColons
    KeyFileJavaKeystore KeyFileWrappedPoint KeyFileOnlyParameters KeyFileEncrypted KeyFilePkcs12
    KeyFileSeveralKeys KeyFileChainOrder KeyFileNoCertificate KeyFileSeveralCertificates
    KeyFileSignedDocument KeyFileSignerAbsent KeyFileSeveralSigners KeyFileMixedLayout KeyFileSmime
    KeyFileUnknownEncryption KeyFileTooManyIterations KeyFileTooMuchMemory KeyFileSaltTooLong KeyFileTooDeep
    KeyFileShortMacKey WrongPassphrase WrongKeyPassphrase
}

pub type Result<T> = core::result::Result<T, Error>;

pub(crate) fn require(condition: bool, error: Error) -> Result<()> {
    if condition { Ok(()) } else { Err(error) }
}
