// typst compile brackets.typ
The weight $A B C D E F G H I J K L M N O P Q R S T U V W X Y Z a b c d m n p q$ grows from one year to the next, and so we may write
$ [a/b] + {x/y} + (p/q) + abs(u/v) + norm(s/t) + lr(chevron.l m/n chevron.r) = sqrt(c/d) $
and the same is true of the other samples, which were all drawn in the second year of the survey.
