//! Reads and writes a grid's *extras*, the named values that come with it, as ordinary Rust types. In
//! `let k: usize = grid.extra("k")`, the type picks an implementation of [`FromExtra`], which
//! converts the stored [`Extra`]. Lists are built up from [`FieldType`], one value, and
//! [`RecordType`], one record.

use std::any::type_name;
use std::sync::Arc;

use super::cells::{Extra, Grid, Scalar};
use super::literal::tuple;
use crate::canvas::spelling::letter;

impl Grid {
    /// What comes with the grid under this name.
    ///
    /// | extra | types |
    /// | --- | --- |
    /// | a number | any integer type that holds it |
    /// | a point | `(usize, usize)`: its row and its column, from 0 |
    /// | a word | `String` or `Vec<char>` |
    /// | a second grid | `Grid` |
    /// | records | a `Vec` of tuples, of arrays or of `Vec`s, with integers and `char`s as fields |
    /// | records that hold a grid or several words | `Vec<Grid>`, each with the other parts as its extras |
    ///
    /// # Panics
    ///
    /// If there is no such extra, or it is not of this type. The message lists the extras.
    #[track_caller]
    pub fn extra<T: FromExtra>(&self, name: &str) -> T {
        let cause = match self.find_extra(name) {
            None => format!("there is no extra `{name}`"),
            Some(extra) => match T::from_extra(extra) {
                Some(value) => return value,
                None => format!("the extra `{name}` cannot be read as `{}`", type_name::<T>()),
            },
        };
        let listed = |(name, extra): &(String, Extra)| format!("`{name}` ({})", kind_of(extra));
        match self.extras.iter().map(listed).collect::<Vec<_>>().join(", ") {
            list if list.is_empty() => panic!("{cause}: the grid has no extras"),
            list => panic!("{cause}: the grid has {list}"),
        }
    }

    /// A copy with an extra added or replaced. It takes the types that [`extra`](Self::extra) gives.
    #[must_use]
    pub fn with_extra(&self, name: &str, value: impl IntoExtra) -> Self {
        let extras = merged(&self.extras, [(name.into(), value.into_extra())]);
        Self { extras, ..self.clone() }
    }

    /// Copies in the extras of `original` that this grid lacks. A user's closure that builds a new
    /// grid from rows, as a repair may, would otherwise lose them.
    pub(crate) fn with_missing_extras_of(self, original: &Self) -> Self {
        Self { extras: merged(&original.extras, self.extras.iter().cloned()), ..self }
    }
}

/// Joins two lists of extras. A new extra replaces an old one of the same name.
fn merged(
    old: &[(String, Extra)],
    new: impl IntoIterator<Item = (String, Extra)>,
) -> Arc<[(String, Extra)]> {
    let mut extras = old.to_vec();
    for (name, extra) in new {
        match extras.iter_mut().find(|(taken, _)| *taken == name) {
            Some((_, replaced)) => *replaced = extra,
            None => extras.push((name, extra)),
        }
    }
    extras.into()
}

/// Describes an extra for a panic's message, with a type that it can be read as.
fn kind_of(extra: &Extra) -> String {
    match extra {
        Extra::Scalar(Scalar { is_letter: true, .. }) => "a letter, as `char`".into(),
        Extra::Scalar(Scalar { value, .. }) => format!("the number {value}, as `i64`"),
        Extra::Point(_) => "a point, as `(usize, usize)`".into(),
        Extra::Word(_) => "a word, as `String`".into(),
        Extra::Grid(_) => "a grid, as `Grid`".into(),
        Extra::Grids(_) => "records, as `Vec<Grid>`".into(),
        Extra::Records(records) => match records.first() {
            None => "no records, as a `Vec`".into(),
            Some(record) => {
                let name = |field: &Scalar| if field.is_letter { "char" } else { "i64" };
                format!(
                    "records, as `Vec<{}>`",
                    tuple(record.iter().map(|field| name(field).into()))
                )
            }
        },
    }
}

/// A type that [`Grid::extra`] can give.
#[diagnostic::on_unimplemented(
    note = "an extra is an integer, a `char`, `(usize, usize)`, `String`, `Grid` or a `Vec` of tuples"
)]
pub trait FromExtra: Sized {
    #[doc(hidden)]
    fn from_extra(extra: &Extra) -> Option<Self>;
}

/// A type that [`Grid::with_extra`] can take.
pub trait IntoExtra {
    #[doc(hidden)]
    fn into_extra(self) -> Extra;
}

/// An integer or a `char`.
pub trait FieldType: Sized {
    #[doc(hidden)]
    fn from_scalar(scalar: Scalar) -> Option<Self>;
    #[doc(hidden)]
    fn into_scalar(self) -> Scalar;
}

/// One field, or a tuple, an array or a `Vec` of them.
pub trait RecordType: Sized {
    #[doc(hidden)]
    fn from_fields(fields: &[Scalar]) -> Option<Self>;
    #[doc(hidden)]
    fn into_fields(self) -> Vec<Scalar>;
}

macro_rules! integer_fields {
    ($($integer:ty)*) => {$(
        impl FieldType for $integer {
            fn from_scalar(scalar: Scalar) -> Option<Self> {
                if scalar.is_letter { None } else { scalar.value.try_into().ok() }
            }

            fn into_scalar(self) -> Scalar {
                Scalar::number(self.try_into().expect("an extra's number fits `i64`"))
            }
        }
    )*};
}

integer_fields!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl FieldType for char {
    fn from_scalar(scalar: Scalar) -> Option<Self> {
        scalar.is_letter.then(|| letter(scalar.value))
    }

    fn into_scalar(self) -> Scalar {
        Scalar { value: self as i64, is_letter: true }
    }
}

impl<F: FieldType> RecordType for F {
    fn from_fields(fields: &[Scalar]) -> Option<Self> {
        <[F; 1]>::from_fields(fields).map(|[only]| only)
    }

    fn into_fields(self) -> Vec<Scalar> {
        vec![self.into_scalar()]
    }
}

impl<F: FieldType> RecordType for Vec<F> {
    fn from_fields(fields: &[Scalar]) -> Option<Self> {
        fields.iter().map(|&field| F::from_scalar(field)).collect()
    }

    fn into_fields(self) -> Vec<Scalar> {
        self.into_iter().map(F::into_scalar).collect()
    }
}

impl<F: FieldType, const N: usize> RecordType for [F; N] {
    fn from_fields(fields: &[Scalar]) -> Option<Self> {
        Vec::from_fields(fields)?.try_into().ok()
    }

    fn into_fields(self) -> Vec<Scalar> {
        Vec::from(self).into_fields()
    }
}

/// Implements [`RecordType`] for a tuple of all these fields, and for each shorter one.
macro_rules! tuple_records {
    ($last_type:ident $last:ident) => {};
    ($first_type:ident $first:ident $($type:ident $field:ident)+) => {
        impl<$first_type: FieldType, $($type: FieldType),+> RecordType for ($first_type, $($type),+) {
            fn from_fields(fields: &[Scalar]) -> Option<Self> {
                let &[$first, $($field),+] = fields else { return None };
                Some(($first_type::from_scalar($first)?, $($type::from_scalar($field)?),+))
            }

            fn into_fields(self) -> Vec<Scalar> {
                let ($first, $($field),+) = self;
                vec![$first.into_scalar(), $($field.into_scalar()),+]
            }
        }

        tuple_records!($($type $field)+);
    };
}

tuple_records!(A a B b C c D d E e F f G g H h I i J j K k L l);

impl<F: FieldType> FromExtra for F {
    fn from_extra(extra: &Extra) -> Option<Self> {
        if let Extra::Scalar(scalar) = *extra { F::from_scalar(scalar) } else { None }
    }
}

impl<F: FieldType> FromExtra for (F, F) {
    fn from_extra(extra: &Extra) -> Option<Self> {
        let Extra::Point((row, column)) = *extra else { return None };
        Self::from_fields(&[row, column].map(|line| Scalar::number(line as i64)))
    }
}

impl FromExtra for String {
    fn from_extra(extra: &Extra) -> Option<Self> {
        if let Extra::Word(word) = extra { Some(word.clone()) } else { None }
    }
}

impl FromExtra for Grid {
    fn from_extra(extra: &Extra) -> Option<Self> {
        if let Extra::Grid(grid) = extra { Some((**grid).clone()) } else { None }
    }
}

impl FromExtra for Vec<Grid> {
    fn from_extra(extra: &Extra) -> Option<Self> {
        if let Extra::Grids(records) = extra { Some(records.clone()) } else { None }
    }
}

impl<R: RecordType> FromExtra for Vec<R> {
    fn from_extra(extra: &Extra) -> Option<Self> {
        match extra {
            Extra::Records(records) => {
                records.iter().map(|record| R::from_fields(record)).collect()
            }
            Extra::Word(word) => {
                word.chars().map(|letter| R::from_fields(&[letter.into_scalar()])).collect()
            }
            _ => None,
        }
    }
}

impl<F: FieldType> IntoExtra for F {
    fn into_extra(self) -> Extra {
        Extra::Scalar(self.into_scalar())
    }
}

impl IntoExtra for (usize, usize) {
    fn into_extra(self) -> Extra {
        Extra::Point(self)
    }
}

impl IntoExtra for &str {
    fn into_extra(self) -> Extra {
        Extra::Word(self.into())
    }
}

impl IntoExtra for String {
    fn into_extra(self) -> Extra {
        Extra::Word(self)
    }
}

impl IntoExtra for Grid {
    fn into_extra(self) -> Extra {
        Extra::Grid(Box::new(self))
    }
}

impl IntoExtra for Vec<Grid> {
    fn into_extra(self) -> Extra {
        Extra::Grids(self)
    }
}

impl<R: RecordType> IntoExtra for Vec<R> {
    fn into_extra(self) -> Extra {
        Extra::Records(self.into_iter().map(R::into_fields).collect())
    }
}
